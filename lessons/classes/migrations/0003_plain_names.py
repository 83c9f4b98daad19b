from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("classes", "0002_places")]

    operations = [migrations.RenameField(model_name="member", old_name="part", new_name="class_role")]
