"""Finds what would keep a lesson from working."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import numpy as np
from django.conf import settings
from django.utils.translation import gettext as _

from lessons.authoring.editing import MOST_STEPS
from lessons.authoring.kinds import parameters, tag_of
from lessons.authoring.problems import Problem, Refused
from lessons.authoring.words import field_name, label_of
from lessons.clustering.generators import CannotGenerate, Generator
from lessons.clustering.sample import MOST_K, PLOT_SIZE, Sample
from lessons.content.edition import Edition
from lessons.content.exercises import Exercises, Step
from lessons.content.markup import broken_formulas
from lessons.content.prose import PASSAGE_MARK, is_plain, required_passages, step_of
from lessons.content.questions import Choice, Prediction
from lessons.content.tools import Tool

SEEDS = range(12)
RUNNING_TOOLS = {Tool.RUN, Tool.RANDOM_START, Tool.PLUS_PLUS, Tool.RESTARTS, Tool.CHOOSE_K}

# The labels that lead to a field within its step, the field's name, and what is wrong with it.
Fault = tuple[tuple[str, ...], str, str]


def refuse_problems(edition: Edition) -> None:
    if problems := find_problems(edition):
        raise Refused(problems)


def find_problems(edition: Edition) -> list[Problem]:
    return [*exercise_problems(edition.exercises), *_prose_problems(edition)]


def exercise_problems(exercises: Exercises) -> list[Problem]:
    if len(exercises.steps) > MOST_STEPS:
        return [Problem("", (_("Steps"),), "steps", _("A lesson has at most %d steps.") % MOST_STEPS)]
    problems = []
    for index, step in enumerate(exercises.steps):
        generator = exercises.data[step.data]
        faults = [*_data(step, generator), *_tools(step), *_keys(step), *_goals(step, generator), *_questions(step)]
        if step.key in (earlier.key for earlier in exercises.steps[:index]):
            faults.append(((_("Short name"),), "key", _("Another step has this short name.")))
        problems += [Problem(step.key, (_step_name(exercises, step.key), *labels), *rest) for labels, *rest in faults]
    used = {step.data for step in exercises.steps}
    # An attempt draws every dataset, used or not.
    return problems + [
        Problem("", (_("Data"), name), "steps", _("No step uses this data.")) for name in exercises.data.keys() - used
    ]


@lru_cache(maxsize=64)
def samples_of(generator: Generator) -> list[Sample]:
    """One for each seed tried, or none at all if any of them fails."""
    try:
        return [generator.draw(np.random.default_rng(seed)) for seed in SEEDS]
    except (CannotGenerate, ValueError):  # numpy refuses some numbers outright, such as a range that runs backwards
        return []


def _step_name(exercises: Exercises, key: str) -> str:
    number = [step.key for step in exercises.steps].index(key) + 1
    return _("Step %(number)d (%(key)s)") % {"number": number, "key": key}


def _off_the_plot(numbers: Any) -> bool:
    array = np.asarray(numbers)
    return not ((array >= 0) & (array <= PLOT_SIZE)).all()


def _data(step: Step, generator: Generator) -> Iterator[Fault]:
    data, start, samples = ((_("Data"),), "data-kind"), ((_("Starting places"),), "start-kind"), samples_of(generator)
    if step.gap and step.gap[0] >= step.gap[1]:
        yield (_("Shaded stretch of x"),), "gap_0", _("Give the smaller number first.")
    if not samples:
        yield *data, _("These numbers do not give suitable data for every student. Try ones nearer to the defaults.")
    elif any(_off_the_plot(sample.points) for sample in samples):
        yield *data, _("Some points fall off the plot, which runs from 0 to 10.")
    elif len(samples[0].points) <= (k := MOST_K if Tool.CHOOSE_K in step.tools else step.start.k):
        yield *data, _("With k = %(k)d there must be more than %(k)d data points.") % {"k": k}
    else:
        try:
            if any(_off_the_plot(step.start.place(samples[seed], np.random.default_rng(seed))) for seed in SEEDS):
                yield *start, _("Some points fall off the plot, which runs from 0 to 10.")
        except (CannotGenerate, ValueError):
            yield *start, _("This start cannot be found on this data for every student.")


def _tools(step: Step) -> Iterator[Fault]:
    tools = set(step.tools)
    rules = [
        (len(tools) < len(step.tools), _("One is listed twice.")),
        ({Tool.UPDATE, Tool.PHASES} <= tools, _("Choose the centroid button or separate phases, not both.")),
        (Tool.SILHOUETTE in tools and Tool.CHOOSE_K not in tools, _("The silhouette chart needs the elbow chart.")),
        (Tool.STANDARDISE in tools and not step.units, _("Standardising needs at least one unit.")),
        (Tool.RUNS in tools and not tools & RUNNING_TOOLS, _("The chart of runs needs a button that runs.")),
    ]
    return (((_("Tools"),), "tools_0", message) for broken, message in rules if broken)


def _fault(step: Step, part: Any, parameter: str, message: str) -> Fault:
    group, heading = (
        ("goals", _("Goals"))
        if part in step.goals
        else ("questions", _("Questions"))
        if part in step.questions
        else ("units", _("Units"))
    )
    labels = (heading, part.key, *([parameters(type(part))[parameter].title] if parameter else []))
    return labels, f"{group}.{part.key}-{parameter or 'key'}", message


def _keys(step: Step) -> Iterator[Fault]:
    taken = set()
    for part in (*step.goals, *step.questions, *step.units):
        # Standardising adds a unit of its own.
        if part.key in taken or (part in step.units and step.unit_keys.count(part.key) > 1):
            yield _fault(step, part, "key", _("Something else in this step has this short name."))
        taken.add(part.key)


def _goals(step: Step, generator: Generator) -> Iterator[Fault]:
    if not step.goals:
        yield (_("Goals"),), "add-goals", _("A step needs at least one goal.")
    for index, goal in enumerate(step.goals):
        if goal.after and goal.after not in (earlier.key for earlier in step.goals[:index]):
            yield _fault(step, goal, "after", _("No earlier goal is called %(key)s.") % {"key": goal.after})
        if misfit := goal.misfit(step, generator):
            yield _fault(step, goal, "", misfit)
    for index, diagnosis in enumerate(step.diagnoses):
        repeated = diagnosis.key in (earlier.key for earlier in step.diagnoses[:index])
        if misfit := _("One is listed twice.") if repeated else diagnosis.misfit(step, generator):
            yield (_("Diagnoses"), _(diagnosis.title)), f"diagnoses.{tag_of(diagnosis)}-chosen", misfit


def _questions(step: Step) -> Iterator[Fault]:
    for question in step.questions:
        if isinstance(question, Choice) and len(set(question.options)) < len(question.options):
            yield _fault(step, question, "options", _("One is listed twice."))
        if isinstance(question, Choice) and question.right not in question.options:
            yield _fault(step, question, "right", _("This is not one of the options."))
        if isinstance(question, Prediction) and question.center > step.start.k:
            yield _fault(step, question, "center", _("This step has k = %(k)d.") % {"k": step.start.k})


def _prose_problems(edition: Edition) -> Iterator[Problem]:
    exercises, required = edition.exercises, required_passages(edition.exercises)
    for name in dict.fromkeys([*required, *(name for passages in edition.prose.values() for name in passages)]):
        key = step_of(name) if exercises.step(step_of(name)) else ""
        owners = [_step_name(exercises, key), *name.rpartition(".")[0].split("/")[1:]] if key else []
        for language, language_name in settings.LANGUAGES:
            text = edition.prose[language].get(name, "")
            messages = [_("This has not been written.")] if name in required and not text else []
            if mark := PASSAGE_MARK.search(text):
                messages.append(
                    _("Remove the line %(line)s, which would begin a new passage in a file.") % {"line": mark[0]}
                )
            if "$" in text and not is_plain(name):
                messages += [
                    _("The formula %(formula)s cannot be read.") % {"formula": f} for f in broken_formulas(text)
                ]
            for message in messages:
                yield Problem(key, (*owners, label_of(name), language_name), field_name(name, language), message)
