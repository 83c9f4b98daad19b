from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from lessons.accounts.admin import SingleRowAdmin
from lessons.accounts.models import Event, Role, User
from lessons.classes.membership import appoint_teacher
from lessons.classes.models import Classroom, Member
from lessons.classes.models.classroom import OpenCourse
from lessons.classes.models.member import EmptyPlace


class ClassroomForm(forms.ModelForm[Classroom]):
    new_teacher = forms.ModelChoiceField(
        User.objects.exclude(role=Role.STUDENT).order_by("username"),
        label=_("Add a teacher"),
        help_text=_("For a class whose teachers have left the school."),
        required=False,
    )

    class Meta:
        model = Classroom
        fields = ["name"]


@admin.register(Classroom)
class ClassroomAdmin(admin.ModelAdmin[Classroom]):
    list_display = ["name", "time_zone", "archived_at"]
    form = ClassroomForm
    fields = ("name", "time_zone", "archived", "staff", "new_teacher")
    readonly_fields = ("time_zone", "archived", "staff")
    search_fields = ["name"]

    @admin.display(description=_("archived"))
    def archived(self, classroom: Classroom) -> str:
        if classroom.archived_at:
            return date_format(timezone.localtime(classroom.archived_at), "DATETIME_FORMAT")
        return str(_("Not yet. It can be erased once it is archived, under Settings on its own pages."))

    @admin.display(description=_("staff"))
    def staff(self, classroom: Classroom) -> str:
        return ", ".join(member.name for member in classroom.members.staff())

    def save_model(self, request: HttpRequest, obj: Classroom, form: ClassroomForm, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if teacher := form.cleaned_data["new_teacher"]:
            appoint_teacher(classroom=obj, user=teacher)
            Event.objects.create(
                action=Event.Action.ROLE_CHANGED,
                actor_id=request.user.pk,
                subject=teacher,
                classroom=obj,
                detail="teacher",
            )

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Classroom | None = None) -> bool:
        return False


@admin.register(EmptyPlace)
class EmptyPlaceAdmin(admin.ModelAdmin[Member]):
    """Finds a student who never arrived, and so has no account, in order to erase them."""

    list_display = ["name", "student_id", "classroom", "erase"]
    fields = ["name", "student_id", "classroom", "erase"]
    list_display_links = None
    list_select_related = ["classroom"]
    search_fields = ["school_id", "name", "classroom__name"]
    ordering = ["-classroom", "pk"]
    sortable_by = ()

    def get_queryset(self, request: HttpRequest) -> QuerySet[Member]:
        return super().get_queryset(request).filter(user=None)

    @admin.display(description=_("student ID"))
    def student_id(self, place: Member) -> str:
        return place.shown_id

    @admin.display(description=_("Erase"))
    def erase(self, place: Member) -> str:
        return format_html('<a href="{}">{}</a>', reverse("erase-place", args=[place.pk]), _("Erase"))

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Member | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Member | None = None) -> bool:
        return False


@admin.register(OpenCourse)
class OpenCourseAdmin(SingleRowAdmin):
    pass
