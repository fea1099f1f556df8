import hashlib
from typing import Any

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from scorekeeper.common.once import form_key
from scorekeeper.exchange.reading import MOST_BYTES


def file_key(request: HttpRequest, data: bytes) -> str:
    """Sent again with another file, it is another form."""
    return form_key(request) + hashlib.sha256(data).hexdigest()


class SheetForm(forms.Form):
    file = forms.FileField(
        label=_("A file"),
        required=False,
        help_text=_("CSV, TSV, xlsx, xls or ods, of up to 5 MB and 100,000 rows."),
    )
    cells = forms.CharField(
        label=_("Or paste cells from a spreadsheet"),
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 4, "wrap": "off"}),
        help_text=_("With their headings. Beyond 1 MB, send a file."),
    )

    def clean(self) -> dict[str, Any] | None:
        data = self.cleaned_data
        if not self.errors and bool(data["file"]) == bool(data["cells"].strip()):
            raise forms.ValidationError(gettext("Choose a file or paste cells: one of the two."))
        return data

    def content(self) -> tuple[bytes, str]:
        """Return what was sent, and its name. One byte too many is enough to be refused."""
        if file := self.cleaned_data["file"]:
            return file.read(MOST_BYTES + 1), file.name
        return self.cleaned_data["cells"].encode(), ""


class ArchiveForm(forms.Form):
    file = forms.FileField(label=_("The archive"), help_text=_("A .json file of up to 256 MB."))
