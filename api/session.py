from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.response import Response
from rest_framework.views import APIView

from api.errors import Problem
from api.request import SignedInRequest


class SignedIn(serializers.Serializer[Any]):
    username = serializers.CharField()


class Session(APIView):
    @extend_schema(responses={200: SignedIn, 403: Problem})
    def get(self, request: SignedInRequest) -> Response:
        """Who is signed in. A page asks while its user types, as any request keeps the session alive."""
        return Response({"username": request.user.username})
