"""The projector's slides. Each kind has a partial of its name in templates/present/slides.html."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from html import unescape
from typing import Any, ClassVar
from uuid import UUID

from django.http import HttpRequest
from django.utils.html import strip_tags
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _
from msgspec import to_builtins

from lessons.attempts.models import Attempt, Dataset, Pick
from lessons.attempts.starting import draw_dataset
from lessons.classes.models import Assignment
from lessons.content.models import exercises_of, prose_of
from lessons.content.prose import Passages, without_figures
from lessons.exercises.acting import setting_of, updated
from lessons.exercises.questions import Prediction, Question
from lessons.exercises.steps import Exercises, Experiment, Step
from lessons.exercises.tools import Tool
from lessons.pages.assignments.polling import REDRAW_AT_LEAST_EVERY
from lessons.pages.classes.access import chosen_section
from lessons.pages.classes.addresses import address_context, qr_code
from lessons.pages.pictures import Still, photo_of, picture_of
from lessons.pages.plot_words import worded_table, worded_units
from lessons.pages.present.wall import tiles_of
from lessons.pages.replay import recording_of
from lessons.reports.answer_key import solution_of
from lessons.reports.answers import prompt_of, spreads
from lessons.reports.live import fingerprint
from lessons.reports.outline import outline
from lessons.reports.picture import step_picture
from lessons.reports.replay import recorded_positions
from lessons.reports.standings import Standing, standings
from lessons.reports.versions import InUse, versions_in_use
from lessons.surveys.models import FEWEST_DOTS, Survey, survey_of
from lessons.surveys.running import is_settled

LONGEST_REPLAY = 300  # positions


class Deck:
    """One assignment's slides, as one request sees them."""

    def __init__(self, request: HttpRequest, assignment: Assignment) -> None:
        self.request, self.assignment, self.version_id = request, assignment, assignment.latest_version_id()

    @property
    def exercises(self) -> Exercises:
        return exercises_of(self.version_id)

    @cached_property
    def prose(self) -> Passages:
        return without_figures(prose_of(self.version_id))

    @cached_property
    def students(self) -> list[Standing]:
        return standings(self.assignment, chosen_section(self.request))

    @cached_property
    def versions(self) -> dict[UUID, InUse]:
        return versions_in_use(self.assignment, (student.version for student in self.students))

    @cached_property
    def picks(self) -> list[Pick]:
        return list(Pick.objects.filter(attempt__assignment=self.assignment).select_related("answer"))

    @cached_property
    def slides(self) -> list[Slide]:
        slides = [slide for step in self.exercises.steps for slide in self._slides_of(step)]
        survey = survey_of(self.assignment.classroom_id)
        return [*slides, *([SurveySlide(self, survey)] if survey else [])] or [Slide(self)]

    def dataset_of(self, step: Experiment) -> Dataset:
        """With this seed, a class that shares its data sees the same here."""
        return draw_dataset(Attempt(version_id=self.version_id, seed=self.assignment.seed), step.data, 0)

    def _slides_of(self, step: Step) -> Iterator[Slide]:
        yield from (QuestionSlide(self, step, question) for question in step.questions if question.before)
        if isinstance(step, Experiment):
            yield from (ExperimentSlide(self, step), WallSlide(self, step))
            if step.has_one_answer and step.dimensions == 2:
                yield GuessesSlide(self, step)
            chosen = ChosenSlide(self, step)
            if chosen.attempt_ids or chosen.key == self.request.GET.get("slide"):
                yield chosen
        yield from (QuestionSlide(self, step, question) for question in step.questions if not question.before)


@dataclass
class Slide:
    deck: Deck

    kind: ClassVar[str] = "blank"
    poll_ms: ClassVar[int] = 1500
    redraw_seconds: ClassVar[int] = REDRAW_AT_LEAST_EVERY

    @property
    def key(self) -> str:
        return self.kind

    @property
    def label(self) -> str:
        return str(self.deck.assignment.lesson)

    @property
    def heading(self) -> str:
        """Of the slides that it stands among."""
        return self.label

    def fingerprint(self) -> str:
        """Changes whenever the slide would."""
        return ""

    def context(self) -> dict[str, Any]:
        return {}


@dataclass
class StepSlide[S: Step](Slide):
    step: S

    title: ClassVar[Any]

    @property
    def key(self) -> str:
        return f"{self.step.key}.{self.kind}"

    @property
    def label(self) -> str:
        return str(self.title)

    @property
    def heading(self) -> str:
        number, name = self.deck.exercises.steps.index(self.step) + 1, self.deck.prose[f"{self.step.key}.name"]
        return _("Step %(number)d: %(name)s") % {"number": number, "name": name}

    def fingerprint(self) -> str:
        return fingerprint(self.deck.assignment)


class ExperimentSlide(StepSlide[Experiment]):
    kind, title, poll_ms = "experiment", _("Experiment"), 0

    def context(self) -> dict[str, Any]:
        deck, step, dataset = self.deck, self.step, self.deck.dataset_of(self.step)
        units = worded_units(step, deck.prose)
        return {
            "question": deck.prose[f"{step.key}.question"],
            "photo": photo_of(deck.exercises, step),
            "credit": deck.prose.get(f"{step.key}.credit"),
            "units": units,
            "given": {
                "key": f"{deck.assignment.pk} {deck.version_id} {step.key}",
                "points": dataset.points,
                "centers": dataset.start(step),
                "digits": deck.exercises.digits_of(step.data, dataset.groups),
                "axes": (worded_table(deck.exercises, step, deck.prose) or {}).get("axes"),
                "units": units,
                "setting": to_builtins(setting_of(step, dataset.sample)),
                "hasSquares": Tool.SQUARES in step.tools,
                "hasOutlier": Tool.OUTLIER in step.tools,
            },
        }


class WallSlide(StepSlide[Experiment]):
    kind, title, poll_ms = "wall", _("Wall"), 3000

    def context(self) -> dict[str, Any]:
        tiles = tiles_of(self.deck.assignment, self.step.key, self.deck.students)
        return {"tiles": tiles, "count": sum(tile.count for tile in tiles)}


class GuessesSlide(StepSlide[Experiment]):
    kind, title = "guesses", _("Guesses")

    def context(self) -> dict[str, Any]:
        deck = self.deck
        line = next(line for line in outline(deck.exercises, deck.prose) if line.key == self.step.key)
        return {"picture": step_picture(line, deck.versions, deck.students, shared_data=deck.assignment.shared_data)}


class ChosenSlide(StepSlide[Experiment]):
    kind, title = "chosen", _("Chosen plots")
    redraw_seconds = 24 * 60 * 60

    @property
    def attempt_ids(self) -> list[int]:
        picks = (pick for pick in self.deck.picks if pick.step == self.step.key and not pick.answer)
        return [pick.attempt_id for pick in picks]

    def fingerprint(self) -> str:
        """A move of theirs must not cut a replay short."""
        return str(self.attempt_ids)

    def context(self) -> dict[str, Any]:
        chosen, attempts = [], Attempt.objects.in_bulk(self.attempt_ids)
        for letter, attempt in zip("ABCDEF", filter(None, map(attempts.get, self.attempt_ids)), strict=False):
            positions = recorded_positions(attempt, self.step.key, last=LONGEST_REPLAY)
            if positions and (step := attempt.exercises.experiment(self.step.key)):
                nameless = [position | {"at": 0} for position in positions]
                chosen.append((letter, step.kind, recording_of(attempt, nameless, prose_of(attempt.version_id))))
        return {"chosen": chosen}


@dataclass
class QuestionSlide(StepSlide[Step]):
    question: Question

    kind = "question"

    @property
    def key(self) -> str:
        return self.step.id_of(self.question)

    @property
    def label(self) -> str:
        return Truncator(unescape(strip_tags(prompt_of(self.question, self.key, self.deck.prose)))).chars(50)

    def context(self) -> dict[str, Any]:
        deck = self.deck
        spread = next(each for each in spreads(self.step.key, deck.versions, deck.students) if each.id == self.key)
        is_revealed = "reveal" in deck.request.GET
        return {
            "spread": spread,
            "bars": spread.first if is_revealed else spread.votes,
            "solution": solution_of(self.question, self.key, deck.prose) if is_revealed else None,
            "picked": [pick.answer.reply for pick in deck.picks if pick.answer and pick.answer.question == self.key],
            "picture": self._picture(is_revealed=is_revealed),
        }

    def _picture(self, *, is_revealed: bool) -> Still | None:
        """For a prediction: an example of its plot, and then where the update leads."""
        if not (isinstance(self.question, Prediction) and isinstance(self.step, Experiment)):
            return None
        dataset = self.deck.dataset_of(self.step)
        start, setting = dataset.start(self.step), dataset.setting(self.step)
        return picture_of(dataset.sample, updated(dataset.sample, start, setting) if is_revealed else start, setting)


@dataclass
class SurveySlide(Slide):
    survey: Survey

    kind = "survey"

    @property
    def label(self) -> str:
        return str(_("The class is the data"))

    def fingerprint(self) -> str:
        return f"{self.survey.token} {self.survey.state} {self.survey.revision} {len(self.survey.dots)}"

    def context(self) -> dict[str, Any]:
        survey = self.survey
        if not survey.points:
            address = f"{address_context(self.deck.request)['site']}{survey.get_absolute_url()}"
            return {"survey": survey, "qr": qr_code(address), "count": len(survey.dots), "fewest": FEWEST_DOTS}
        labels = survey.clusters_of(survey.points)
        return {
            "survey": survey,
            "assigns_next": survey.assigned_to != survey.centers,
            "is_settled": is_settled(survey),
            "given": {
                "points": survey.on_plot(survey.points).tolist(),
                "centers": survey.centers,
                "labels": labels,
                "axes": survey.axes,
            },
        }
