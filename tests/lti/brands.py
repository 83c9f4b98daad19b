"""The stand-in LMS, behaving as Moodle's and Canvas's source says that they do. Each has one graded activity."""

import csv
import io
import time
from collections import Counter

from tests.lti.lms import INSTRUCTOR, LEARNER, ROLES, Click, Lms


class WithGradebook(Lms):
    TITLE, POINTS = "Week 1", 10

    def init_platform_config(self):
        super().init_platform_config()
        self.ids = {}  # each student's id at the school, by their sub
        self.grades, self.submitted_at = {}, {}

    def take_score(self, score):
        graded = "scoreGiven" in score
        self.grades[score["userId"]] = (
            round(score["scoreGiven"] / score["scoreMaximum"] * self.POINTS, 2) if graded else None
        )
        self.submitted_at[score["userId"]] = score.get("submission", {}).get("submittedAt", score["timestamp"])

    def read(self, file):
        return list(csv.DictReader(io.StringIO(file.decode("utf-8-sig"))))

    def student_with(self, school_id):
        return next((sub for sub, own in self.ids.items() if own == school_id), None)


class Moodle(WithGradebook):
    SHAPE = "moodle"
    ASSISTANT = [INSTRUCTOR]
    STUDENT_VIEW = Click("prof", [LEARNER])

    def import_grades(self, file):
        """One unknown user aborts it all, a blank erases, and nothing is rescaled."""
        rows = {self.student_with(row["ID number"]): row[self.TITLE] for row in self.read(file)}
        if None not in rows:
            self.grades |= {sub: float(grade) if grade else None for sub, grade in rows.items()}


class Canvas(WithGradebook):
    SHAPE = "canvas"
    ASSISTANT = [INSTRUCTOR, f"{ROLES}membership/Instructor#TeachingAssistant"]
    STUDENT_VIEW = Click("test-student", [LEARNER, "http://purl.imsglobal.org/vocab/lti/system/person#TestUser"])

    def init_platform_config(self):
        super().init_platform_config()
        self.attempts_used = Counter()

    def take_score(self, score):
        flags = score.get("https://canvas.instructure.com/lti/submission", {})
        if flags.get("prioritize_non_tool_grade") and score["userId"] in self.grades:
            return
        if flags.get("new_submission") is not False or not self.attempts_used[score["userId"]]:
            self.attempts_used[score["userId"]] += 1
        super().take_score(score)

    def take_choice(self, form):
        assert self.tool_validate_and_decode(form["JWT"])["iat"] > time.time() - 300
        super().take_choice(form)

    def import_grades(self, file):
        """By exact title and exact case. A blank replaces a grade, and Points Possible changes nothing."""
        for row in self.read(file):
            if (sub := self.student_with(row["SIS User ID"] or "none")) and self.TITLE in row:
                self.grades[sub] = float(row[self.TITLE]) if row[self.TITLE] else None
