"""A lesson's own page: its title, its steps, what is wrong with it, and its history."""

from django import forms
from django.contrib import messages
from django.http import HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from msgspec.structs import replace

from lessons.accounts.middleware import SignedInRequest
from lessons.authoring import drafts, editing
from lessons.authoring.changes import changes
from lessons.authoring.checking import doubtful_goals, find_problems
from lessons.authoring.kinds import kinds_of, titled
from lessons.authoring.merging import Merged
from lessons.authoring.models import Draft
from lessons.authoring.outlook import outlook
from lessons.authoring.previewing import preview
from lessons.authoring.problems import NotPublishable
from lessons.authoring.views.frame import admin_page
from lessons.authoring.views.saving import OVERTAKEN, discarded, edition_seen, save, shown
from lessons.authoring.words import WordsForm
from lessons.classes.models.assignment import new_seed
from lessons.content.edition import Edition
from lessons.content.models import Lesson
from lessons.content.prose import FOR_TEACHERS
from lessons.content.seeds import built_in_not_taken
from lessons.exercises.items import ItemName
from lessons.exercises.steps import Discussion, Experiment, Step


class SeedForm(forms.Form):
    seed = forms.IntegerField(
        label=gettext_lazy("Seed"),
        help_text=gettext_lazy("The same number gives the same data. Leave it empty for new data each time."),
        min_value=0,
        max_value=2**31 - 1,
        required=False,
    )


def lesson_page(request: SignedInRequest, pk: int) -> HttpResponse:
    if not (lesson := Lesson.objects.filter(pk=pk).first()):
        return discarded(request)
    data = request.POST or None
    seen = edition_seen(request) if data else drafts.working_edition(lesson)
    words, seed = _words(data, seen), SeedForm(data)
    if not (words.is_valid() and seed.is_valid()):
        return _show(request, lesson, seen, words, seed)
    try:
        return _save_and_act(request, lesson, seen, words, seed)
    except NotPublishable:
        messages.error(request, _("That cannot be done until the problems below are mended."))
    except drafts.Conflict:
        messages.error(request, OVERTAKEN)
    return redirect(request.path)


def _words(data: QueryDict | None, edition: Edition) -> WordsForm:
    return WordsForm(data, edition, ["title", "summary", *FOR_TEACHERS], edition.strays)


def _save_and_act(
    request: SignedInRequest, lesson: Lesson, seen: Edition, words: WordsForm, seed: SeedForm
) -> HttpResponse:
    """Every button saves the words first, so that none loses what was typed."""
    verb, _space, key = request.POST.get("action", "").partition(" ")
    if verb == "add":
        key = request.POST.get("kind", "")
    typed = mine = replace(seen, prose=words.written_into(seen.prose))

    def pressed(edition: Edition, taken: set[str]) -> Edition:
        nonlocal mine
        mine = _with_steps_changed(edition, verb, key, taken)
        return mine

    merged = save(request, lesson, seen, lambda taken: typed, pressed)
    saved = merged.with_theirs
    if changes(saved, merged.with_mine):
        return _show(request, lesson, saved, _words(None, merged.with_mine), seed, merged)
    match verb:
        case "publish":
            changed = drafts.publish_draft(lesson=lesson, seen=typed, by=request.user)
            messages.success(request, _("The lesson is published.") if changed else _("Nothing has changed."))
        case "discard":
            drafts.discard_draft(lesson=lesson, seen=typed)
            messages.success(request, _("The draft is discarded."))
            return redirect("admin:content_lesson_changelist")
        case "draft-from" if key.isdecimal():
            publication = get_object_or_404(lesson.publications, pk=key[:18])
            drafts.replace_draft(lesson=lesson, edition=publication.edition, seen=typed, by=request.user)
            messages.success(request, _("That publication is now the draft. Students see it once you publish."))
        case "take-built-in" if built_in := built_in_not_taken(lesson):
            drafts.replace_draft(lesson=lesson, edition=built_in, seen=typed, by=request.user)
            messages.success(request, _("The built-in lesson is now the draft. Students see it once you publish."))
        case "catch-up":
            drafts.catch_up(lesson=lesson, seen=typed, by=request.user)
            messages.success(request, _("The draft now has your changes on top of the latest publication."))
        case "preview":
            chosen = seed.cleaned_data["seed"]
            return redirect(
                preview(lesson=lesson, edition=saved, seed=new_seed() if chosen is None else chosen, by=request.user)
            )
        case "add" if key not in ItemName.values:
            return redirect("admin:lesson-step", lesson.pk, mine.exercises.steps[-1].key)
        case "retire" | "restore":
            Lesson.objects.filter(pk=lesson.pk).update(is_retired=verb == "retire")
        case _:
            messages.success(request, _("The draft is saved."))
    return redirect(request.path)


def _with_steps_changed(edition: Edition, verb: str, key: str, taken: set[str]) -> Edition:
    step, count = edition.exercises.step(key), len(edition.exercises.steps)
    if verb == "add" and count < editing.MOST_STEPS:
        if key in ItemName.values:
            return editing.add_item(edition, taken, ItemName(key))
        return editing.add_step(edition, taken, kinds_of(Step).get(key, Experiment))
    if step and verb == "copy" and count < editing.MOST_STEPS:
        return editing.copy_step(edition, step, taken)
    if step and verb == "remove" and count > 1:
        return editing.remove_step(edition, step)
    if step and verb in editing.SHIFTS:
        return editing.move_step(edition, step, verb)
    return edition


def _show(
    request: SignedInRequest,
    lesson: Lesson,
    seen: Edition,
    words: WordsForm,
    seed: SeedForm,
    clashing: Merged | None = None,
) -> HttpResponse:
    draft = Draft.objects.filter(lesson=lesson).first()
    history = lesson.publications.select_related("version", "by").defer("prose", "version__definition")
    problems = find_problems(seen)
    context = {
        "title": str(lesson),
        "lesson": lesson,
        "draft": draft,
        "history": history,
        "has_newer_built_in": built_in_not_taken(lesson) not in (None, seen),
        "words": words,
        "seed": seed,
        **shown(seen, clashing),
        "problems": problems,
        "doubts": doubtful_goals(seen.exercises) if draft and not problems else [],
        "outlook": outlook(lesson, seen) if draft and history else None,
        "steps": [(step, seen.text(f"{step.key}.name") or step.key) for step in seen.exercises.steps],
        "step_kinds": titled({"discussion": Discussion} if seen.exercises.check else kinds_of(Step)),
        "items": ItemName.choices,
        "has_room": len(seen.exercises.steps) < editing.MOST_STEPS,
    }
    return admin_page(request, "lesson", context)
