from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("attempts", "0002_answer_ids")]

    operations = [migrations.RenameField(model_name="attempt", old_name="workings", new_name="details")]
