import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import lessons.lti.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("classes", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Key",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("private_pem", models.TextField()),
            ],
        ),
        migrations.CreateModel(
            name="Course",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("deployment_id", models.CharField(max_length=255)),
                ("context_id", models.CharField(max_length=255)),
                (
                    "classroom",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="lms_course",
                        to="classes.classroom",
                        verbose_name="class",
                    ),
                ),
            ],
            options={
                "verbose_name": "LMS course",
                "verbose_name_plural": "LMS courses",
            },
        ),
        migrations.CreateModel(
            name="Identity",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("issuer", models.CharField(max_length=255, verbose_name="issuer")),
                ("sub", models.CharField(max_length=255)),
                ("linked_at", models.DateTimeField(editable=False, null=True)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="lms_identities",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="account",
                    ),
                ),
            ],
            options={
                "verbose_name": "LMS identity",
                "verbose_name_plural": "LMS identities",
            },
        ),
        migrations.CreateModel(
            name="Link",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("resource_id", models.CharField(max_length=255)),
                ("title", models.CharField(blank=True, max_length=150)),
                ("line_item", models.TextField(blank=True)),
                (
                    "assignment",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="lms_links", to="classes.assignment"
                    ),
                ),
                (
                    "course",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="links", to="lti.course"
                    ),
                ),
            ],
            options={
                "verbose_name": "LMS activity",
                "verbose_name_plural": "LMS activities",
            },
        ),
        migrations.CreateModel(
            name="Platform",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=100, verbose_name="name of the LMS")),
                (
                    "issuer",
                    models.CharField(
                        help_text="Moodle calls this the platform ID.", max_length=255, verbose_name="issuer"
                    ),
                ),
                ("client_id", models.CharField(max_length=255, verbose_name="client ID")),
                (
                    "deployment_ids",
                    models.TextField(blank=True, help_text="One on each line.", verbose_name="deployment IDs"),
                ),
                (
                    "auth_url",
                    models.URLField(
                        max_length=500,
                        validators=[lessons.lti.models.encrypted],
                        verbose_name="authentication request URL",
                    ),
                ),
                (
                    "token_url",
                    models.URLField(
                        max_length=500, validators=[lessons.lti.models.encrypted], verbose_name="access token URL"
                    ),
                ),
                (
                    "key_set_url",
                    models.URLField(
                        max_length=500, validators=[lessons.lti.models.encrypted], verbose_name="public keyset URL"
                    ),
                ),
                (
                    "vouches_for_ids",
                    models.BooleanField(
                        default=False,
                        help_text="Tick this only if students cannot edit their own ID in the LMS. They then take their row of a roster without waiting for the teacher.",
                        verbose_name="trust its student IDs",
                    ),
                ),
                ("is_active", models.BooleanField(default=True, verbose_name="accept launches and send scores")),
            ],
            options={
                "verbose_name": "LMS platform",
                "verbose_name_plural": "LMS platforms",
                "constraints": [
                    models.UniqueConstraint(fields=("issuer", "client_id"), name="one_platform_per_client")
                ],
            },
        ),
        migrations.CreateModel(
            name="Launch",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("nonce", models.CharField(max_length=64, unique=True)),
                ("ticket", models.CharField(default=lessons.lti.models.new_ticket, max_length=64, unique=True)),
                ("message", models.JSONField(null=True)),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "platform",
                    models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name="+", to="lti.platform"),
                ),
            ],
        ),
        migrations.AddField(
            model_name="course",
            name="platform",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="courses",
                to="lti.platform",
                verbose_name="LMS platform",
            ),
        ),
        migrations.CreateModel(
            name="Score",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("value", models.FloatField(null=True)),
                ("revision", models.IntegerField(default=-1)),
                ("override", models.FloatField(default=-1)),
                ("sent", models.FloatField(null=True)),
                ("sent_at", models.DateTimeField(null=True)),
                ("tries", models.PositiveIntegerField(default=0)),
                ("not_before", models.DateTimeField(default=django.utils.timezone.now)),
                ("claimed_until", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "problem",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("unreachable", "The LMS did not answer, or is out of order."),
                            (
                                "no-access",
                                "The LMS refused this site's key. Ask your admin to check its grade service settings.",
                            ),
                            (
                                "refused",
                                "The LMS refused this score. Check that the student and the activity are in the course.",
                            ),
                        ],
                        max_length=20,
                    ),
                ),
                ("detail", models.CharField(blank=True, max_length=300)),
                (
                    "identity",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="scores", to="lti.identity"
                    ),
                ),
                (
                    "link",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="scores", to="lti.link"
                    ),
                ),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="lms_scores", to="classes.member"
                    ),
                ),
            ],
            options={
                "verbose_name": "score for the LMS",
                "verbose_name_plural": "scores for the LMS",
            },
        ),
        migrations.AddConstraint(
            model_name="identity",
            constraint=models.UniqueConstraint(fields=("issuer", "sub"), name="one_account_per_identity"),
        ),
        migrations.AddConstraint(
            model_name="identity",
            constraint=models.UniqueConstraint(fields=("issuer", "user"), name="one_identity_per_account"),
        ),
        migrations.AddConstraint(
            model_name="link",
            constraint=models.UniqueConstraint(fields=("course", "resource_id"), name="one_link_per_resource"),
        ),
        migrations.AddConstraint(
            model_name="course",
            constraint=models.UniqueConstraint(
                fields=("platform", "deployment_id", "context_id"), name="one_class_per_course"
            ),
        ),
        migrations.AddConstraint(
            model_name="score",
            constraint=models.UniqueConstraint(fields=("link", "member"), name="one_score_per_link"),
        ),
    ]
