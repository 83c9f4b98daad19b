"""The editor's pages, filled in and sent as a browser would."""

from django.urls import reverse

from lessons.authoring.drafts import working_edition
from tests.cast import client_for
from tests.forms import FormValues


class Page:
    def __init__(self, client, reply):
        assert reply.status_code == 200
        self.client, self.reply, self.url = client, reply, reply.request["PATH_INFO"]
        self.text, self.values = reply.text, FormValues(reply.text).values

    def press(self, action="save", typed=None):
        typed = typed or {}
        assert typed.keys() <= self.values.keys() or all(name.endswith(("chosen", "tools")) for name in typed)
        return Page(self.client, self.client.post(self.url, self.values | typed | {"action": action}, follow=True))


class Editor:
    def __init__(self, user, lesson):
        self.client, self.lesson = client_for(user), lesson

    def open(self, name, *args):
        return Page(self.client, self.client.get(reverse(f"admin:{name}", args=args)))

    def overview(self):
        return self.open("content_lesson_change", self.lesson.pk)

    def step(self, key):
        return self.open("lesson-step", self.lesson.pk, key)

    @property
    def edition(self):
        return working_edition(self.lesson)

    @property
    def steps(self):
        return self.edition.exercises.steps
