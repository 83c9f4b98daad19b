"""A step's questions on the student's page. What is right is sent only after an answer."""

import json
from collections.abc import Iterable
from copy import copy
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe
from msgspec import to_builtins

from lessons.attempts.models import Answer, Attempt, Mark, scored_among
from lessons.content.models import prose_of
from lessons.content.prose import FIGURE, Passages
from lessons.exercises.items.kind import Verdict, written
from lessons.exercises.questions import Choice, Drawn, Measurement, Number, Numeric, Prediction, Question, Written
from lessons.exercises.steps import Step
from lessons.pages.items import ShownItem
from lessons.reports.answers import in_full


@dataclass
class Asked:
    attempt: Attempt
    step: Step
    question: Question
    prose: Passages
    answers: list[Answer]  # in the order made
    shows_results: bool

    @property
    def id(self) -> str:
        return self.step.id_of(self.question)

    @property
    def html_id(self) -> str:
        """A check's page holds all of its steps, each with one question."""
        return self.step.key if self.attempt.exercises.check else self.question.key

    @property
    def is_answered(self) -> bool:
        return self.reply not in (None, [])

    @property
    def counts(self) -> bool:
        if isinstance(self.question, Written):
            return self.attempt.summary.is_marked and self.question.can_be_marked
        return self.question.worth > 0

    @property
    def prompt(self) -> str:
        return str(self.question.item.prompt) if isinstance(self.question, Drawn) else self.prose[f"{self.id}.prompt"]

    @cached_property
    def scored(self) -> Answer | None:
        return next(iter(scored_among(self.answers, self.attempt.assignment)), None)

    @cached_property
    def latest(self) -> Answer | None:
        """An item's working gives its answer away, so there the one that was scored stays on show."""
        counted = [answer for answer in self.answers if not answer.is_held]
        return self.scored if isinstance(self.question, Drawn) or not counted else counted[-1]

    @property
    def late(self) -> Asked | None:
        """The same question with the answer that waits to be accepted, if that is the one made last."""
        if not (self.answers and self.answers[-1].is_held):
            return None
        answer = copy(self.answers[-1])
        answer.is_held = False
        return replace(self, answers=[answer])

    @property
    def as_scored(self) -> Asked:
        return replace(self, answers=[self.scored] if self.scored else [])

    @property
    def mark(self) -> Mark | None:
        return self.scored.given_mark if self.scored and self.shows_results and self.attempt.summary.is_marked else None

    @property
    def reply(self) -> object:
        """The latest answer as the page's fields hold it."""
        if self.latest and isinstance(self.question, Choice):
            return self.question.options.index(self.latest.reply)
        if self.latest and isinstance(self.question, Numeric):
            return in_full(self.latest.reply)
        if self.latest and isinstance(self.question, Drawn):
            return [f"{number:.10g}" for number in self.latest.reply]
        return self.latest and self.latest.reply

    @property
    def reply_in_words(self) -> object:
        if isinstance(self.question, Drawn):
            return self.answered_item.reply_in_words
        if isinstance(self.question, Prediction) and self.latest:
            return written(self.latest.reply)
        return self.options[self.reply] if isinstance(self.reply, int) else self.reply

    @cached_property
    def blank_item(self) -> ShownItem:
        assert isinstance(self.question, Drawn)
        return ShownItem(self.question.item, self.attempt.variants[self.id])

    @cached_property
    def answered_item(self) -> ShownItem:
        answer = self.latest
        verdict = Verdict(answer.is_right, answer.mistake) if answer else Verdict(is_right=False)
        return replace(
            self.blank_item, reply=answer.reply if answer else None, verdict=verdict if self.shows_results else None
        )

    @property
    def practice_url(self) -> str:
        assert isinstance(self.question, Drawn)
        return reverse("practice", args=[self.attempt.pk], query={"item": self.question.of.value})

    @property
    def lesson_url(self) -> str:
        assert isinstance(self.question, Drawn)
        return reverse("concept", args=[self.attempt.assignment.classroom_id, self.question.item.concept])

    @property
    def saved(self) -> str:
        """For the page's script."""
        saved = self.latest and {"id": str(self.latest.client_id or self.latest.pk), "reply": self.reply}
        return json.dumps(saved, ensure_ascii=False)

    @property
    def options(self) -> list[str]:
        assert isinstance(self.question, Choice)
        return [self.prose[f"{self.id}/{key}.option"] for key in self.question.options]

    @property
    def explanation(self) -> str:
        assert self.latest
        if isinstance(self.question, Choice):
            return self.prose[f"{self.id}/{self.latest.reply}.why"]
        return self.prose[f"{self.id}.{'nudge' if self.gets_a_nudge else 'why'}"]

    @property
    def right_answer(self) -> str:
        """For a check that is over, as is the next."""
        if isinstance(self.question, Choice):
            return self.prose[f"{self.id}/{self.question.right}.option"]
        return in_full(self.question.right) if isinstance(self.question, Number) else ""

    @property
    def why_right(self) -> str:
        """Unless the verdict has said it already."""
        if isinstance(self.question, Choice):
            return self.prose[f"{self.id}/{self.question.right}.why"]
        return "" if self.latest else self.prose[f"{self.id}.why"]

    @property
    def gets_a_nudge(self) -> bool:
        """After a second wrong number it is explained, so that nobody is left guessing."""
        is_wrong = self.latest is not None and not self.latest.is_right
        may_retry = len(self.answers) < 2 and not self.attempt.assignment.is_graded
        return isinstance(self.question, Numeric) and is_wrong and may_retry

    @property
    def right_value(self) -> str:
        """Of a measurement, whose explanation cannot give it."""
        if not isinstance(self.question, Measurement) or self.gets_a_nudge or not self.latest or self.latest.is_right:
            return ""
        own = self.attempt.own_work(self.step.key, self.question)
        if self.question.judge(self.latest.reply, own):
            return ""  # the centers have moved since, and today's value would contradict the verdict
        values = self.question.right_values(own)
        return f"{round(values[0], 2):g}" if values else ""

    @cached_property
    def prediction(self) -> dict[str, Any]:
        assert isinstance(self.question, Prediction)
        own = self.attempt.own_work(self.step.key, self.question)
        assert own
        target = self.question.target(own) if self.latest else None
        return {
            "points": own.sample.points.tolist(),
            "centers": own.start,
            "center": self.question.center - 1,
            "setting": to_builtins(own.setting),
            "target": target,
            "target_in_units": target and own.setting.measured([target])[0].tolist(),
        }


def prose_with_figures(attempt: Attempt) -> Passages:
    def drawn(text: str) -> str:
        return mark_safe(FIGURE.sub(lambda found: render_to_string(f"lesson/figures.html#{found[1]}"), text))

    prose = prose_of(attempt.version_id)
    return prose | {name: drawn(text) for name, text in prose.items() if isinstance(text, SafeString) and "[[" in text}


def asked_in(attempt: Attempt, steps: Iterable[Step], prose: Passages, *, shows_results: bool = True) -> list[Asked]:
    questions = {step.id_of(question): (step, question) for step in steps for question in step.questions}
    answers: dict[str, list[Answer]] = {id: [] for id in questions}
    for row in attempt.answers.filter(question__in=questions).select_related("mark").in_order_made():
        answers[row.question].append(row)
    return [Asked(attempt, *pair, prose, answers[id], shows_results) for id, pair in questions.items()]
