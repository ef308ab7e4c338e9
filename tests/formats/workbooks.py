"""Workbooks made for a test."""

import io
import zipfile
from xml.sax.saxutils import escape

import openpyxl

_ODS = "application/vnd.oasis.opendocument.spreadsheet"
_SPACES = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for name in ("office", "table", "text", "manifest")
)


def xlsx(**sheets):
    """Each sheet is a list of rows, or cells by their names."""
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        if isinstance(rows, dict):
            for cell, value in rows.items():
                sheet[cell] = value
        else:
            for row in rows:
                sheet.append(row)
    book.save(out := io.BytesIO())
    return out.getvalue()


def zipped(parts):
    with zipfile.ZipFile(out := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return out.getvalue()


def _cell(value):
    kind = '"string"' if isinstance(value, str) else f'"float" office:value="{value}"'
    text = f"<text:p>{escape(str(value))}</text:p>"
    return f"<table:table-cell office:value-type={kind}>{text}</table:table-cell>"


def ods(rows, repeated=1):
    """As LibreOffice saves one, with the empty rest of the sheet written out."""
    rest = '<table:table-cell table:number-columns-repeated="16000"/>'
    body = "".join(
        f'<table:table-row table:number-rows-repeated="{repeated}">'
        f"{''.join(map(_cell, row))}{rest}</table:table-row>"
        for row in rows
    )
    body += f'<table:table-row table:number-rows-repeated="1048000">{rest}</table:table-row>'
    content = (
        f"<office:document-content {_SPACES}><office:body><office:spreadsheet>"
        f'<table:table table:name="Cast">{body}</table:table>'
        "</office:spreadsheet></office:body></office:document-content>"
    )
    manifest = f"<manifest:manifest {_SPACES}/>"
    return zipped({"mimetype": _ODS, "content.xml": content, "META-INF/manifest.xml": manifest})
