"""Folds positions and answers into an attempt's progress."""

from collections.abc import Sequence

from django.db.models import Model

from lessons.attempts.diagnosing import diagnose
from lessons.attempts.models import Answer, Attempt, Position
from lessons.attempts.state import Answered, Board, Guess, InUse, Moment, Outcome, Press, Said
from lessons.clustering.kmeans import is_below
from lessons.clustering.measures import silhouette
from lessons.clustering.sample import Point
from lessons.compiled import Blank, CompiledUpdate
from lessons.content.exercises import Step
from lessons.content.moves import BY_HAND, FRESH_STARTS, RUNS, Move, Run, Source
from lessons.content.questions import Choice, Number
from lessons.content.tools import Tool

SAVE_PROGRESS = CompiledUpdate(
    lambda: Attempt.objects.filter(pk=Blank("pk"), revision=Blank("as_read")),
    ["revision", "position_count", "summary", "workings"],
)
RUNS_KEPT = 60


def advance(attempt: Attempt, step: Step, position: Position) -> None:
    """Apply the next position to arrive. Nothing is written."""
    board, source = attempt.board(step, position.dataset), Source(position.source)
    _count_updates(board, source)
    move = Move(
        source=source,
        sample=position.setting.applied_to(position.dataset.sample),
        before=_points(position.pressed_from or board.arrived),
        centers=_points(position.centers),
        revealed=board.revealed,
        made_at=position.made_at.timestamp(),
        setting=position.setting,
        runs=board.runs,
        updates=board.updates_in_a_row,
    )
    moment = Moment(position.number, position.received_at.timestamp())
    attempt.position_count, attempt.summary.active_at = moment.number, max(moment.at, attempt.summary.active_at)
    attempt.workings.trail_points += len(position.trail) * len(position.centers)
    board.arrived = move.centers
    board.revealed |= move.is_press or move.is_run
    if move.is_run or move.settled:
        _note_run(attempt, step, board, move, position)
    goals_before = len(attempt.summary.goals)
    _judge(attempt, step, board, move, moment)
    diagnose(attempt.summary, step, board, move, moment, met_a_goal=len(attempt.summary.goals) > goals_before)
    _note_guess(attempt, step, move)
    _make_current(attempt, step, board, move, position)


def count_answer(attempt: Attempt, answer: Answer) -> None:
    """Apply the next answer to arrive. Nothing is written."""
    summary, step = attempt.summary, attempt.exercises.step(answer.step_key)
    is_short = step is not None and isinstance(step.question(answer.question_key), Choice | Number)
    said = Said(answer.reply if is_short else None, answer.is_right, answer.received_at.timestamp())
    so_far = summary.answers.setdefault(answer.question, Answered(said, said, 0))
    so_far.tries += 1
    made_at = answer.made_at.timestamp() if answer.made_at else None
    if so_far.latest is said or (made_at or said.at) >= (so_far.made_at or so_far.latest.at):
        so_far.latest, so_far.made_at = said, made_at
    summary.active_at = max(said.at, summary.active_at)
    summary.score = attempt.exercises.score(summary.earned_before())


def _count_updates(board: Board, source: Source) -> None:
    undoes_one = source == Source.BACK and board.setting is not None and board.setting.assigned_to is not None
    change = (source == Source.CENTROID) - undoes_one
    restarts = source in FRESH_STARTS or source in RUNS
    board.updates = 0 if restarts else max(0, board.updates + change)
    board.updates_in_a_row = 0 if restarts or source in BY_HAND else max(0, board.updates_in_a_row + change)


def _note_run(attempt: Attempt, step: Step, board: Board, move: Move, position: Position) -> None:
    k, error, best = len(move.centers), move.partition.error, move.sample.best_error
    run = Run(move.source, k, error)
    if Tool.SILHOUETTE in step.tools:
        run.silhouette = silhouette(move.setting.measured(move.sample.points), move.partition.labels)
    # In place, as the move holds this list too.
    board.runs[:] = [*board.runs, run][-RUNS_KEPT:]
    if Tool.CHOOSE_K in step.tools and all(is_below(error, other.error) for other in board.by_k if other.k == k):
        board.by_k = [*(other for other in board.by_k if other.k != k), run]
    if Tool.RUNS in step.tools and best and position.dataset.number == 0:
        attempt.summary.outcomes.setdefault(
            step.key, Outcome(error, error / best - 1, move.centers, position.dataset_id)
        )


def _judge(attempt: Attempt, step: Step, board: Board, move: Move, moment: Moment) -> None:
    summary = attempt.summary
    met_before = set(board.met)
    for goal in step.goals:
        if goal.key in met_before or (goal.after and goal.after not in met_before):
            continue
        if goal.is_met_by(move, board.parts.setdefault(goal.key, set())):
            board.met.add(goal.key)
            summary.goals.setdefault(step.id_of(goal), moment)
    if board.met != met_before:
        summary.score = attempt.exercises.score(summary.earned_before())
    board.close = any(goal.is_close(move) for goal in step.goals if goal.key not in board.met)


def _note_guess(attempt: Attempt, step: Step, move: Move) -> None:
    if move.is_press:
        attempt.workings.revealed_steps.add(step.key)
    elif move.by_hand and step.has_one_answer and step.key not in attempt.workings.revealed_steps:
        (x, y), (mean_x, mean_y) = move.centers[0], move.sample.centroid
        excess = move.partition.error / move.sample.minimum - 1
        attempt.summary.guesses[step.key] = Guess(x - mean_x, y - mean_y, excess)


def _make_current(attempt: Attempt, step: Step, board: Board, move: Move, position: Position) -> None:
    """A stale tab's work arrives late, and must not displace what was made after it."""
    summary, made_at = attempt.summary, move.made_at
    if board.made_at is None or made_at >= board.made_at:
        board.centers, board.setting, board.made_at = move.centers, move.setting, made_at
        if move.is_press or move.is_run:
            board.press = Press(move.partition_before.error, position.error, move.settled)
        elif move.source not in (Source.CLEAR, Source.HELD, Source.ASSIGN):
            board.press = None
    in_use = attempt.workings.in_use.get(step.data)
    if in_use is None or made_at >= in_use.made_at:
        attempt.workings.in_use[step.data] = InUse(position.dataset_id, made_at)
    if summary.made_at is None or made_at >= summary.made_at:
        summary.made_at, summary.step = made_at, step.key
        summary.dataset, summary.seed, summary.centers = position.dataset_id, position.dataset.seed, move.centers


def save_progress(attempt: Attempt, *, adding: Sequence[Model] = ()) -> bool:
    """Store the progress with the rows that led to it, unless the attempt has changed since it was read."""
    attempt.revision += 1
    progress = {field: getattr(attempt, field) for field in SAVE_PROGRESS.fields}
    return SAVE_PROGRESS.with_rows(adding, pk=attempt.pk, as_read=attempt.revision - 1, **progress)


def _points(pairs: list[Point]) -> list[Point]:
    return [(x, y) for x, y in pairs]
