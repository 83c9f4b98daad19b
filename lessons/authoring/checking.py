"""Finds what would keep a lesson from working."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from django.utils.translation import gettext as _

from lessons.authoring.editing import MOST_STEPS
from lessons.authoring.kinds import parameters, tag_of
from lessons.authoring.problems import LessonProblem, NotPublishable
from lessons.authoring.words import field_name, label_of
from lessons.clustering.generators import CannotGenerate, Generator, Table
from lessons.clustering.sample import Point, Sample
from lessons.clustering.starts import Start
from lessons.content.edition import Edition
from lessons.content.markup import broken_formulas
from lessons.content.prose import (
    LONGEST,
    PASSAGE_MARK,
    by_preference,
    is_plain,
    known_passages,
    owner_of,
    step_label,
    step_of,
)
from lessons.exercises.drawing import NoStart, draw
from lessons.exercises.needs import a_press, first_unmet
from lessons.exercises.questions import Choice, Drawn, Measurement, Prediction
from lessons.exercises.rehearsal import goals_out_of_reach
from lessons.exercises.steps import Exercises, Experiment, Step
from lessons.exercises.tools import Tool
from lessons.languages import language_name

SEEDS = range(12)
# A student whose seed fails gets the next one, so a rare failure does no harm.
MOST_FAILURES = 2
RUNNING_TOOLS = {Tool.RUN, Tool.RANDOM_START, Tool.PLUS_PLUS, Tool.RESTARTS, Tool.CHOOSE_K}

# The labels that lead to a field within its step, the field's name, and what is wrong with it.
Fault = tuple[tuple[str, ...], str, str]


def refuse_problems(edition: Edition) -> None:
    if problems := find_problems(edition):
        raise NotPublishable(problems)


def find_problems(edition: Edition) -> list[LessonProblem]:
    problems = [*exercise_problems(edition.exercises), *_prose_problems(edition)]
    if not edition.exercises.points:
        problems.append(LessonProblem("", (_("Points"),), "steps", _("No goal or question is worth any points.")))
    return problems


def doubtful_goals(exercises: Exercises) -> list[LessonProblem]:
    """For exercises with no problems. These do not keep a lesson from being published."""
    doubts = []
    for step in exercises.experiments:
        unmet = goals_out_of_reach(step, exercises.data[step.data])
        found = [(goal, _("A simulated student could not meet this goal.")) for goal in unmet]
        revealing = [index for index, goal in enumerate(step.goals) if a_press in goal.needs]
        found += [
            (goal, _("An earlier goal has the student reveal the answer. Move this one above it."))
            for goal in step.goals[min(revealing, default=len(step.goals)) + 1 :]
            if goal.forfeited_by_reveal
        ]
        for goal, doubt in found:
            labels, field, message = _fault(step, goal, "", doubt)
            doubts.append(LessonProblem(step.key, (_step_name(exercises, step.key), *labels), field, message))
    return doubts


def exercise_problems(exercises: Exercises) -> list[LessonProblem]:
    if len(exercises.steps) > MOST_STEPS:
        return [LessonProblem("", (_("Steps"),), "steps", _("A lesson has at most %d steps.") % MOST_STEPS)]
    problems = []
    for index, step in enumerate(exercises.steps):
        faults = [*_keys(step), *_questions(step, exercises)]
        if exercises.check and (isinstance(step, Experiment) or len(step.questions) > 1):
            faults.append(((_("Questions"),), "add-questions", _("Each step of a check has one question and no plot.")))
        elif isinstance(step, Experiment):
            generator = exercises.data[step.data]
            faults = [*_foreign(step, generator)] or [
                *(*_data(step, generator), *_tools(step, generator, exercises), *_goals(step, generator), *faults)
            ]
        elif not step.questions:
            faults.append(((_("Questions"),), "add-questions", _("This kind of step needs at least one question.")))
        if step.key in (earlier.key for earlier in exercises.steps[:index]):
            faults.append(((_("Short name"),), "key", _("Another step has this short name.")))
        problems += [
            LessonProblem(step.key, (_step_name(exercises, step.key), *labels), *rest) for labels, *rest in faults
        ]
    used = {step.data for step in exercises.experiments}
    # An attempt draws every dataset, used or not.
    return problems + [
        LessonProblem("", (_("Data"), name), "steps", _("No step uses this data."))
        for name in exercises.data.keys() - used
    ]


@lru_cache(maxsize=64)
def samples_of(generator: Generator, start: Start) -> list[tuple[Sample, list[Point]]]:
    """Data and centers for each seed that gives them. Raises if too many do not."""
    found, failures = [], 0
    for seed in SEEDS:
        try:
            sample, centers = draw(generator, {"": start}, seed)
        except CannotGenerate:
            if (failures := failures + 1) > MOST_FAILURES:
                raise
        else:
            found.append((sample, centers[""]))
    return found


def _step_name(exercises: Exercises, key: str) -> str:
    number = [step.key for step in exercises.steps].index(key) + 1
    return step_label(number, key)


def _foreign(step: Experiment, generator: Generator) -> Iterator[Fault]:
    """What belongs to another kind of step. Only a file can bring it."""
    message = _("This kind of step cannot have this.")
    if not step.takes(type(generator)):
        yield (_("Data"),), "data-kind", message
    if not step.takes(type(step.start)):
        yield (_("Starting places"),), "start-kind", message
    yield from (((_("Tools"), str(tool.label)), "tools_0", message) for tool in step.tools if not step.takes(tool))
    yield from (_fault(step, part, "", message) for part in step.parts if not step.takes(type(part)))


def _data(step: Experiment, generator: Generator) -> Iterator[Fault]:
    data, start = ((_("Data"),), "data-kind"), ((_("Starting places"),), "start-kind")
    if step.gap and step.gap[0] >= step.gap[1]:
        yield (_("Shaded stretch of x"),), "gap_0", _("Give the smaller number first.")
    try:
        (sample, _centers), *_others = samples_of(generator, step.start)
    except NoStart:
        yield *start, _("This start cannot be found on this data for every student.")
    except CannotGenerate:
        yield *data, _("These numbers do not give suitable data for every student. Try ones nearer to the defaults.")
    else:
        if len(sample.points) <= (k := step.ks[-1]):
            yield *data, _("With k = %(k)d there must be more than %(k)d data points.") % {"k": k}


def _tools(step: Experiment, generator: Generator, exercises: Exercises) -> Iterator[Fault]:
    tools = set(step.tools)
    rules = [
        (len(tools) < len(step.tools), _("One is listed twice.")),
        ({Tool.UPDATE, Tool.PHASES} <= tools, _("Choose the centroid button or separate phases, not both.")),
        (
            Tool.SILHOUETTE in tools and not tools & {Tool.CHOOSE_K, Tool.PROFILES},
            _("The silhouette chart needs the elbow chart."),
        ),
        (Tool.PROFILES in tools and not isinstance(generator, Table), _("Profiles need data from a table.")),
        ({Tool.PROFILES, Tool.CHOOSE_K} <= tools, _("There is no room for both the profiles and the elbow chart.")),
        (Tool.STANDARDISE in tools and not step.units, _("Standardising needs at least one unit.")),
        (Tool.RUNS in tools and not tools & RUNNING_TOOLS, _("The chart of runs needs a button that runs.")),
        (
            Tool.OWN_PHOTO in tools and sum(other.data == step.data for other in exercises.experiments) > 1,
            _("A step with the student's own photo cannot share its data."),
        ),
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
    # Standardising adds a unit of its own.
    unit_keys = step.unit_keys if isinstance(step, Experiment) else []
    for part in step.parts:
        if part.key in taken or (part in step.units and unit_keys.count(part.key) > 1):
            yield _fault(step, part, "key", _("Something else in this step has this short name."))
        taken.add(part.key)


def _goals(step: Experiment, generator: Generator) -> Iterator[Fault]:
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


def _questions(step: Step, exercises: Exercises) -> Iterator[Fault]:
    for question in step.questions:
        if isinstance(question, Choice) and len(set(question.options)) < len(question.options):
            yield _fault(step, question, "options", _("One is listed twice."))
        if isinstance(question, Choice) and question.right not in question.options:
            yield _fault(step, question, "right", _("This is not one of the options."))
        if question.after and question.after not in (goal.key for goal in step.goals):
            yield _fault(step, question, "after", _("No earlier goal is called %(key)s.") % {"key": question.after})
        if not isinstance(step, Experiment):
            if question.about:
                yield _fault(step, question, "", _("This needs a step with a plot."))
        elif isinstance(question, Drawn):
            yield _fault(step, question, "", _("An item has its own picture, so it needs a step with no plot."))
        elif isinstance(question, Measurement) and question.before:
            yield _fault(step, question, "before", _("It asks about the student's work, so it cannot come first."))
        elif isinstance(question, Prediction) and question.center > step.start.k:
            yield _fault(step, question, "center", _("This step has k = %(k)d.") % {"k": step.start.k})
        elif misfit := first_unmet(question.needs, step, exercises.data[step.data]):
            yield _fault(step, question, "", misfit)


def _prose_problems(edition: Edition) -> Iterator[LessonProblem]:
    exercises, unwritten = edition.exercises, edition.unwritten
    for name in [*known_passages(exercises), *(strays := edition.strays)]:
        key = "" if name in strays else step_of(name)
        owners = [_step_name(exercises, key), *owner_of(name).split("/")[1:]] if key else []
        texts = {language: passages[name] for language, passages in edition.prose.items() if name in passages}
        found = [(language, message) for language, text in texts.items() for message in _text_problems(name, text)]
        if name in unwritten:
            found.append((by_preference(edition.prose or edition.languages)[0], _("This has not been written.")))
        if name in strays:
            found += [
                (language, _("No part of the lesson has this name, so it would appear nowhere.")) for language in texts
            ]
        for language, message in found:
            place = (*owners, name if name in strays else label_of(name), language_name(language))
            yield LessonProblem(key, place, field_name(name, language), message)


def _text_problems(name: str, text: str) -> Iterator[str]:
    if len(text) > LONGEST:
        yield _("This has %(count)d characters, and may have %(limit)d.") % {"count": len(text), "limit": LONGEST}
    elif mark := PASSAGE_MARK.search(text):
        yield _("Remove the line %(line)s, which would begin a new passage in a file.") % {"line": mark[0]}
    elif is_plain(name):
        if re.search(r"\$[^$]*[\\^_][^$]*\$", text):
            yield _("This is plain text, and cannot show a formula.")
    elif "$" in text or "\\" in text:
        for formula, cause in broken_formulas(text):
            if cause:
                yield _("%(cause)s cannot be typeset in the formula %(formula)s.") % {
                    "cause": cause,
                    "formula": formula,
                }
            else:
                yield _("The formula %(formula)s cannot be read.") % {"formula": formula}
