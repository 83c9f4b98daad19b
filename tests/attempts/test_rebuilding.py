from django.core.management import call_command

from lessons.attempts.models import Attempt
from lessons.exercises.goals.placing import NearMinimum
from lessons.exercises.progress import Details, Summary


def rebuild(monkeypatch, capsys):
    monkeypatch.setattr("kmeans_site.management.commands.rebuild_progress.prepare_database", lambda: None)
    call_command("rebuild_progress")
    return capsys.readouterr().out


def test_progress_that_was_lost_comes_back(student, monkeypatch, capsys):
    student.move("one-group", student.sample("one-group").centroid)
    before = Attempt.objects.get()
    Attempt.objects.update(summary=Summary(), details=Details())
    assert rebuild(monkeypatch, capsys).splitlines() == [
        f"Raised: {before.assignment.classroom.name} / centroid / {before.member.name}",
        "Attempts rebuilt: 1. Scores raised: 1.",
    ]
    after = Attempt.objects.get()
    assert (after.summary, after.details) == (before.summary, before.details)


def test_a_stricter_rule_takes_no_points_away(student, monkeypatch, capsys):
    student.move("one-group", student.sample("one-group").centroid)
    before = Attempt.objects.get().summary
    assert "one-group/found" in before.goals
    monkeypatch.setattr(NearMinimum, "is_met_by", lambda *arguments: False)
    assert "Scores raised: 0" in rebuild(monkeypatch, capsys)
    after = Attempt.objects.get().summary
    assert (after.goals, after.score) == (before.goals, before.score)
