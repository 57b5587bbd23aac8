"""Invoices for the Django admin, as a bookkeeper's project would declare them. Needs a configured Django."""

from django.contrib import admin
from django.db import connection, models

SUPPLIERS = [f"{first} {second}" for first in ("Alder", "Birch", "Fern", "Oak") for second in ("Print", "Supplies")]


class Supplier(models.Model):
    name = models.CharField(max_length=80)

    class Meta:
        app_label, db_table, ordering = "auth", "supplier", ("name",)

    def __str__(self):
        return self.name


class Invoice(models.Model):
    number = models.CharField(max_length=20)
    supplier = models.ForeignKey(Supplier, models.PROTECT)
    category = models.CharField(max_length=3, choices={"off": "Office", "trv": "Travel", "rep": "Repairs"})
    due_date = models.DateField()
    paid = models.BooleanField(default=False)
    attachment = models.FileField(blank=True)

    class Meta:
        app_label, db_table = "auth", "invoice"

    def __str__(self):
        return self.number


class Line(models.Model):
    invoice = models.ForeignKey(Invoice, models.CASCADE)
    description = models.CharField(max_length=80)
    quantity = models.IntegerField()
    price = models.DecimalField(max_digits=8, decimal_places=2)

    class Meta:
        app_label, db_table = "auth", "line"


class Lines(admin.TabularInline):
    model, extra = Line, 1


def install():
    with connection.schema_editor() as editor:
        for model in (Supplier, Invoice, Line):
            editor.create_model(model)
    Supplier.objects.bulk_create(Supplier(name=name) for name in SUPPLIERS)
    admin.site.register(Supplier, search_fields=["name"])
    columns = ["number", "supplier", "category", "due_date", "paid"]
    admin.site.register(Invoice, autocomplete_fields=["supplier"], inlines=[Lines], list_display=columns)
