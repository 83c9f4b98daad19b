from django.contrib.auth.decorators import login_not_required
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse

from lessons.content.models import Lesson


@login_not_required
def healthz(request: HttpRequest) -> HttpResponse:
    try:
        Lesson.objects.exists()
    except DatabaseError:
        return HttpResponse("The database does not answer.\n", status=503, content_type="text/plain")
    return HttpResponse("ok\n", content_type="text/plain")
