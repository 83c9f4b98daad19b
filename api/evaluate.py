from typing import Any

import numpy as np
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from api.errors import Problem
from lessons.attempts.point_fields import PointsField
from lessons.clustering import kmeans
from lessons.tables.number_columns import LARGEST


class Arrangement(serializers.Serializer[Any]):
    points = PointsField(most=20_000, low=-LARGEST, high=LARGEST)
    centers = PointsField(low=-LARGEST, high=LARGEST)


class Evaluation(serializers.Serializer[Any]):
    labels = serializers.ListField(child=serializers.IntegerField())
    counts = serializers.ListField(child=serializers.IntegerField())
    error = serializers.FloatField()
    centroids = PointsField(help_text="An empty cluster keeps its center.")
    settled = serializers.BooleanField(help_text="Whether an update would move nothing.")


class Evaluate(APIView):
    @extend_schema(request=Arrangement, responses={200: Evaluation, 400: Problem})
    def post(self, request: Request) -> Response:
        """Assign points to centers, and say where one update would move them. Nothing is stored."""
        given = Arrangement().run_validation(request.data)
        points, centers = np.array(given["points"]), np.array(given["centers"])
        partition = kmeans.assign(points, centers)
        centroids = kmeans.update(points, partition.labels, centers)
        return Response(
            {
                "labels": partition.labels.tolist(),
                "counts": kmeans.cluster_sizes(partition.labels, len(centers)).tolist(),
                "error": partition.error,
                "centroids": centroids.tolist(),
                "settled": kmeans.is_settled(points, centers, centroids),
            }
        )
