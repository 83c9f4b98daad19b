import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import lessons.attempts.fields
import lessons.exercises.moves
import lessons.exercises.progress


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("classes", "0001_initial"),
        ("content", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Attempt",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("seed", models.PositiveIntegerField()),
                ("started_at", models.DateTimeField(auto_now_add=True)),
                ("revision", models.PositiveIntegerField(default=0)),
                ("position_count", models.PositiveIntegerField(default=0)),
                ("summary", lessons.attempts.fields.StructField(lessons.exercises.progress.Summary)),
                ("workings", lessons.attempts.fields.StructField(lessons.exercises.progress.Details)),
                (
                    "assignment",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="attempts",
                        to="classes.assignment",
                    ),
                ),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="attempts", to="classes.member"
                    ),
                ),
                (
                    "version",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="attempts", to="content.version"
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "attempts",
            },
        ),
        migrations.CreateModel(
            name="Answer",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("question", models.CharField(max_length=81)),
                ("reply", models.JSONField()),
                ("is_right", models.BooleanField()),
                ("received_at", models.DateTimeField()),
                (
                    "attempt",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="answers", to="attempts.attempt"
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "answers",
            },
        ),
        migrations.CreateModel(
            name="Comment",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("text", models.TextField()),
                ("number", models.PositiveIntegerField(null=True)),
                ("written_at", models.DateTimeField(auto_now_add=True)),
                ("is_read", models.BooleanField(default=False)),
                (
                    "attempt",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="comments", to="attempts.attempt"
                    ),
                ),
                (
                    "author",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="comments",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "comments",
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Dataset",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("data", models.CharField(max_length=40)),
                ("number", models.PositiveSmallIntegerField()),
                ("seed", models.PositiveIntegerField()),
                ("points", models.JSONField()),
                ("groups", models.JSONField()),
                ("best_error", models.FloatField(null=True)),
                ("starts", models.JSONField()),
                (
                    "attempt",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="datasets",
                        to="attempts.attempt",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "datasets",
            },
        ),
        migrations.CreateModel(
            name="Position",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.PositiveIntegerField()),
                ("client_id", models.UUIDField()),
                ("step", models.CharField(max_length=40)),
                ("source", models.CharField(max_length=20)),
                ("centers", models.JSONField()),
                ("setting", lessons.attempts.fields.StructField(lessons.exercises.moves.Setting)),
                ("pressed_from", models.JSONField(null=True)),
                ("error", models.FloatField()),
                ("trail", models.JSONField(default=list)),
                ("made_at", models.DateTimeField()),
                ("received_at", models.DateTimeField()),
                (
                    "attempt",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="positions",
                        to="attempts.attempt",
                    ),
                ),
                (
                    "dataset",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="positions", to="attempts.dataset"
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "positions",
            },
        ),
        migrations.AddConstraint(
            model_name="attempt",
            constraint=models.UniqueConstraint(fields=("assignment", "member"), name="one_attempt_each"),
        ),
        migrations.AddConstraint(
            model_name="dataset",
            constraint=models.UniqueConstraint(fields=("attempt", "data", "number"), name="one_dataset_per_number"),
        ),
        migrations.AddConstraint(
            model_name="position",
            constraint=models.UniqueConstraint(fields=("attempt", "number"), name="one_position_per_number"),
        ),
        migrations.AddConstraint(
            model_name="position",
            constraint=models.UniqueConstraint(fields=("attempt", "client_id"), name="each_position_once"),
        ),
    ]
