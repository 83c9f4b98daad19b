from typing import Any

from django.contrib import admin
from django.db.models import Exists, Max, OuterRef, QuerySet
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.urls import URLPattern, path
from django.utils.translation import gettext_lazy as _

from lessons.authoring.models import Draft
from lessons.authoring.views import course, history
from lessons.authoring.views.lesson import lesson_page
from lessons.authoring.views.step import section_preview, step_page
from lessons.authoring.views.table import from_a_table
from lessons.content.models import Lesson
from lessons.content.seeds import built_in_not_taken


@admin.register(Lesson)
class LessonAdmin(admin.ModelAdmin[Lesson]):
    """Only the list is Django's own. A lesson is one document, not rows that a model form could edit."""

    change_list_template = "admin/authoring/list.html"
    list_display = ["title", "slug", "state", "move"]
    sortable_by = ()
    actions = None

    def get_urls(self) -> list[URLPattern]:
        routes: list[tuple[str, Any, str]] = [
            ("", self.changelist_view, "content_lesson_changelist"),
            ("add/", course.create, "content_lesson_add"),
            ("import/", course.import_zip, "lesson-import"),
            ("<int:pk>/change/", lesson_page, "content_lesson_change"),
            ("<int:pk>/copy/", course.create, "lesson-copy"),
            ("<int:pk>/move/", course.move, "lesson-move"),
            ("<int:pk>/export/", course.export, "lesson-export"),
            ("<int:pk>/compare/", history.compare, "lesson-compare"),
            ("<int:pk>/preview/", section_preview, "lesson-preview"),
            ("<int:pk>/steps/<slug:key>/", step_page, "lesson-step"),
            ("<int:pk>/steps/<slug:key>/table/", from_a_table, "lesson-table"),
        ]
        return [path(route, self.admin_site.admin_view(view), name=name) for route, view, name in routes]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Lesson]:
        has_draft = Exists(Draft.objects.filter(lesson=OuterRef("pk")))
        lessons: QuerySet[Lesson] = Lesson.objects.all()
        return lessons.annotate(number=Max("versions__number"), has_draft=has_draft).order_by("order", "slug")

    @admin.display(description=_("title"))
    def title(self, lesson: Lesson) -> str:
        return str(lesson)

    @admin.display(description=_("State"))
    def state(self, lesson: Lesson) -> str:
        context = {"lesson": lesson, "has_newer_built_in": built_in_not_taken(lesson) is not None}
        return render_to_string("admin/authoring/list.html#state", context)

    @admin.display(description=_("order"))
    def move(self, lesson: Lesson) -> str:
        return render_to_string("admin/authoring/list.html#move", {"lesson": lesson})
