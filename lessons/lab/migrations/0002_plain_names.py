from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("lab", "0001_initial")]

    operations = [migrations.RenameField(model_name="analysis", old_name="way", new_name="trajectory")]
