"""The kinds of record that a stored sample holds besides those of every small school."""

from datetime import timedelta

from django.urls import reverse
from django.utils import timezone

from lessons.accounts.models import GuestArrival, User
from lessons.accounts.tokens import make_token
from lessons.attempts.marking import change_rubric, give_mark, set_marking, to_mark
from lessons.attempts.models import Attempt, Criterion
from lessons.attempts.sittings import set_released
from lessons.attempts.starting import start_or_resume
from lessons.authoring.drafts import create_lesson
from lessons.classes.assigning import extend, give_extra_time
from lessons.content.models import Lesson
from lessons.lab.tasks import hand_in_report
from lessons.oidc.models import Provider
from lessons.privacy.models import Notice
from tests.cast import make_analysis, make_guest, make_survey, make_task


def furnish_further():
    """Gives pages that the teacher must be able to open, each with a text that it shows."""
    attempt, teacher = Attempt.objects.earliest("pk"), User.objects.get(username="teacher")
    member, classroom = attempt.member, attempt.member.classroom
    extend(assignment=attempt.assignment, members=[member.pk], sections=["B"], due_at=timezone.now() + timedelta(7))
    attempt.picks.create(step="one-group")

    check, question = classroom.assignments.get(lesson__slug="check-after"), "explain/real"
    give_extra_time(assignment=check, members=[member.pk], minutes=5)
    set_marking(assignment=check, is_on=True)
    change_rubric(assignment=check, question=question, criteria=[idea := Criterion(text="The idea", points=2)])
    answer = to_mark(check, question)[0]
    give_mark(answer=answer, met=[idea.pk], comment="理由が明快です。", seen_revision=0, by=teacher)
    set_released(assignment=check, released=True)

    report = start_or_resume(assignment=make_task(classroom).assignment, member=member)
    replies = [("Why did you choose this k?", "There are two heaps.")]
    hand_in_report(attempt_id=report.pk, analysis=make_analysis(member.user), names=["Low", "High"], replies=replies)

    make_survey(classroom)
    make_guest(classroom)
    GuestArrival.objects.all().delete()  # a server would, after a day
    make_token(user=teacher, name="Notebook", days=366)
    Notice.objects.create(language="en", text="Ask the school office about your records.")
    Provider.objects.create(pk=1, kind="other", school="https://sso.example", client_id="1", client_secret="1")
    create_lesson(slug="own", edition=Lesson.objects.get(slug="centroid").published_edition(), by=teacher)
    queue = reverse("queue", args=[check.pk, *question.split("/")], query={"answer": answer.pk})
    return {
        queue: "理由が明快です。",
        reverse("queue", args=[report.assignment_id, "report", "report"], query={"answer": report.answers.get().pk}): (
            "There are two heaps."
        ),
        reverse("students", args=[classroom.pk]): "Visitor",
    }
