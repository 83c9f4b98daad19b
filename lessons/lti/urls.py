from django.urls import path

from lessons.lti.apps import HAS_EXTRA
from lessons.lti.views import choosing, entering, handshake, sending

app_name = "lti"
urlpatterns = [path("assignments/<int:pk>/", sending.scores, name="scores")]
if HAS_EXTRA:
    urlpatterns += [
        path("jwks/", handshake.key_set, name="jwks"),
        path("login/", handshake.login, name="login"),
        path("launch/", handshake.launch, name="launch"),
        path("choose/", choosing.choose, name="choose"),
        path("enter/<slug:ticket>/", entering.enter, name="enter"),
    ]
