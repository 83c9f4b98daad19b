"""The page on which one step is written."""

import re
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from lessons.accounts.middleware import SignedInRequest
from lessons.authoring import drafts
from lessons.authoring.changes import changes
from lessons.authoring.checking import exercise_problems, find_problems, samples_of
from lessons.authoring.editing import ids_in, with_steps
from lessons.authoring.kinds import kinds_for, kinds_of, titled
from lessons.authoring.merging import Merged
from lessons.authoring.part_actions import act
from lessons.authoring.previewing import preview
from lessons.authoring.problems import NotPublishable
from lessons.authoring.step_editor import StepEditor
from lessons.authoring.views.frame import admin_page
from lessons.authoring.views.saving import discarded, edition_seen, save, shown
from lessons.authoring.words import ending_of, field_name
from lessons.classes.models.assignment import new_seed
from lessons.clustering.generators import CannotGenerate
from lessons.content.edition import Edition
from lessons.content.models import Lesson
from lessons.content.prose import LONGEST, is_plain, render_passages
from lessons.exercises.goals import Goal
from lessons.exercises.questions import Drawn, Question
from lessons.exercises.steps import Exercises, Experiment, Step
from lessons.languages import language_name


def step_page(request: SignedInRequest, pk: int, key: str) -> HttpResponse:
    if not (lesson := Lesson.objects.filter(pk=pk).first()):
        return discarded(request)
    seen = edition_seen(request) if request.POST else drafts.working_edition(lesson)
    step = seen.exercises.step(request.POST.get("step", key))
    if step is None:
        messages.warning(request, _("The draft no longer has that step."))
        return redirect("admin:content_lesson_change", pk)
    editor = StepEditor(request.POST or None, seen, step, lesson.published_ids())
    if not request.POST:
        return _show(request, lesson, editor, seen)
    if not editor.is_valid():
        messages.error(request, _("Nothing was saved. Mend the fields that are marked, and save again."))
        return _show(request, lesson, editor, seen)
    return _save_and_act(request, lesson, editor)


def _save_and_act(request: SignedInRequest, lesson: Lesson, editor: StepEditor) -> HttpResponse:
    """Every button saves the step first."""
    key, action, anchor = editor.form.cleaned_data["key"], request.POST.get("action", "").split(), ""
    if len(action) == 2 and action[0] == "add":
        action.append(request.POST.get(f"add-{action[1]}", ""))

    def pressed(edition: Edition, taken: set[str]) -> Edition:
        nonlocal anchor
        edition, anchor = act(edition, next(step for step in edition.exercises.steps if step.key == key), action, taken)
        return edition

    merged = save(request, lesson, editor.edition, editor.edited, pressed)
    saved, overview = merged.with_theirs, reverse("admin:content_lesson_change", args=[lesson.pk])
    if changes(saved, merged.with_mine) and (step := merged.with_mine.exercises.step(key)):
        return _show(request, lesson, StepEditor(None, merged.with_mine, step, editor.published), saved, merged)
    if action == ["preview"] and saved.exercises.step(key):
        try:
            # Another step may be unfinished.
            faulty = {problem.step for problem in exercise_problems(saved.exercises)} - {key}
            working = with_steps(saved, (step for step in saved.exercises.steps if step.key not in faulty))
            attempt = preview(lesson=lesson, edition=working, seed=new_seed(), by=request.user)
        except NotPublishable:
            messages.error(request, _("That cannot be done until the problems below are mended."))
            return redirect(overview)
        return redirect("lesson-step", attempt.pk, key)
    if action == ["table"]:
        return redirect("admin:lesson-table", lesson.pk, key)
    messages.success(request, _("The draft is saved."))
    here = reverse("admin:lesson-step", args=[lesson.pk, key], fragment=anchor or request.POST.get("section") or None)
    return redirect(overview if action == ["done"] else here)


def _show(
    request: SignedInRequest, lesson: Lesson, editor: StepEditor, seen: Edition, clashing: Merged | None = None
) -> HttpResponse:
    step = editor.shown
    context = {
        "title": seen.text(f"{step.key}.name") or step.key,
        "lesson": lesson,
        "editor": editor,
        **shown(seen, clashing),
        "problems": [problem for problem in find_problems(seen) if problem.step == step.key],
        "languages": [(code, language_name(code)) for code in seen.languages],
        "terms": re.findall(r'id="term-([a-z-]+)"', render_to_string("lesson/glossary.html")),
        "has_plot": step.kind == "experiment",
        "goal_kinds": titled(kinds_for(step, Goal)),
        "question_kinds": [(tag, title) for tag, title in titled(kinds_for(step, Question)) if _may_ask(step, tag)],
    }
    return admin_page(request, "step", context)


def _may_ask(step: Step, tag: str) -> bool:
    kind = kinds_of(Question)[tag]
    return kind is not Drawn if isinstance(step, Experiment) else not kind.about


@require_POST
def section_preview(request: SignedInRequest, pk: int) -> HttpResponse:
    """One section of the form as it stands, as a student would see it. Nothing is saved."""
    seen = edition_seen(request)
    if not (step := seen.exercises.step(request.POST.get("step", ""))):
        raise Http404
    editor = StepEditor(request.POST, seen, step, get_object_or_404(Lesson, pk=pk).published_ids())
    is_valid, language = editor.is_valid(), request.POST.get("preview-language", "")
    typed = {
        name: request.POST.get(field_name(name, language), "")[:LONGEST]
        for words in editor.words_in(request.POST.get("section", ""))
        for name in words.names
    }
    exercises = (editor.edited(ids_in(seen)) if is_valid else seen).exercises
    context = {
        "language": language,
        "passages": [
            (ending_of(name), text if is_plain(name) else mark_safe(text))
            for name, text in render_passages(typed).items()
            if text
        ],
        "is_valid": is_valid,
        **_sketch(exercises, exercises.steps[seen.exercises.steps.index(step)]),
    }
    return render(request, "admin/authoring/preview.html", context)


def _sketch(exercises: Exercises, step: Step) -> dict[str, Any]:
    if not (isinstance(step, Experiment) and step.takes(type(exercises.data[step.data]))):
        return {}
    try:
        sample, centers = samples_of(exercises.data[step.data], step.start)[0]
    except CannotGenerate:
        return {"has_no_data": True}
    return {"points": sample.points, "centers": centers} if step.dimensions == 2 else {}
