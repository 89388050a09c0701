"""Has LibreOffice Calc save one sheet as CSV in several locales and encodings.

Run it with `soffice` on the PATH and NumPy installed. It also writes files.json, which says how
each file was saved, and has NumPy's line through the sheet's own numbers.
"""

import json
import subprocess
import tempfile
from pathlib import Path

import numpy as np

HERE = Path(__file__).parent
AREAS = [850.5, 975.25, 1234.5, 1480, 2010.75, 2655.5]
PRICES = [5.5, 640.25, 1320, 2875.8, 4100.1, 12250.99]

# Each has a separator, a currency as (sign, whether it comes first), and its words.
LOCALES = {
    "en-US": (",", ("$", True), ["Town", "Area", "Price", "Average", "North", "South"]),
    "en-GB": (",", ("£", True), ["Town", "Area", "Price", "Average", "North", "South"]),
    "de-DE": (";", ("€", False), ["Ort", "Größe", "Preis", "Mittelwert", "Köln", "Süd"]),
    "fr-FR": (";", None, ["Ville", "Étendue", "Coût", "Moyenne", "Nîmes", "Orléans"]),
    "ru-RU": (";", None, ["Город", "Площадь", "Цена", "Среднее", "Омск", "Тула"]),
}
# The label in the Encoding Standard, and LibreOffice's number.
ENCODINGS = {"utf-8": 76, "utf-16le": 65535, "windows-1252": 1, "windows-1251": 34}

NAMESPACES = " ".join(
    f'xmlns:{prefix}="urn:oasis:names:tc:opendocument:xmlns:{name}"'
    for prefix, name in [
        ("office", "office:1.0"),
        ("table", "table:1.0"),
        ("text", "text:1.0"),
        ("style", "style:1.0"),
        ("number", "datastyle:1.0"),
        ("of", "of:1.2"),
    ]
)


def sheet(currency, words):
    """A flat OpenDocument file. Its formats name no language, so they follow the locale."""
    digits = '<number:number number:decimal-places="2" number:min-integer-digits="1" number:grouping="true"/>'
    money = digits
    if currency:
        sign = f"<number:currency-symbol>{currency[0]}</number:currency-symbol>"
        money = sign + digits if currency[1] else f"{digits}<number:text> </number:text>{sign}"

    def text(word):
        return f'<table:table-cell office:value-type="string"><text:p>{word}</text:p></table:table-cell>'

    def numbers(*contents):
        return "".join(
            f'<table:table-cell table:style-name="{style}" {content}/>'
            for style, content in zip(["area", "price"], contents)
        )

    rows = ["".join(map(text, words[:3]))]
    for row, values in enumerate(zip(AREAS, PRICES)):
        cells = (f'office:value-type="float" office:value="{value}"' for value in values)
        rows.append(text(words[4 + row // 3]) + numbers(*cells))
    means = (f'table:formula="of:=AVERAGE([.{column}2:.{column}7])"' for column in "BC")
    rows.append(text(words[3]) + numbers(*means))
    return f"""<?xml version="1.0" encoding="UTF-8"?>
<office:document {NAMESPACES} office:version="1.2" office:mimetype="application/vnd.oasis.opendocument.spreadsheet">
<office:automatic-styles>
<number:number-style style:name="N1">{digits}</number:number-style>
<number:currency-style style:name="N2">{money}</number:currency-style>
<style:style style:name="area" style:family="table-cell" style:data-style-name="N1"/>
<style:style style:name="price" style:family="table-cell" style:data-style-name="N2"/>
</office:automatic-styles>
<office:body><office:spreadsheet><table:table table:name="Sheet">
{"".join(f"<table:table-row>{row}</table:table-row>" for row in rows)}
</table:table></office:spreadsheet></office:body></office:document>"""


def save(locale, encoding, folder):
    separator, currency, words = LOCALES[locale]
    (folder / "user").mkdir(exist_ok=True)
    (folder / "user/registrymodifications.xcu").write_text(
        '<oor:items xmlns:oor="http://openoffice.org/2001/registry">'
        '<item oor:path="/org.openoffice.Setup/L10N"><prop oor:name="ooSetupSystemLocale">'
        f"<value>{locale}</value></prop></item></oor:items>"
    )
    source = folder / f"{locale}.{encoding}.fods"
    source.write_text(sheet(currency, words), encoding="utf-8")
    form = f"csv:Text - txt - csv (StarCalc):{ord(separator)},34,{ENCODINGS[encoding]},1,,0,false,true,true"
    profile = f"-env:UserInstallation={folder.as_uri()}"
    subprocess.run(["soffice", profile, "--headless", "--convert-to", form, "--outdir", HERE, source], check=True)
    return {"name": f"{source.stem}.csv", "encoding": encoding, "columns": words[:3], "classes": words[4:]}


with tempfile.TemporaryDirectory() as folder:
    files = [
        save(locale, encoding, Path(folder))
        for locale in LOCALES
        for encoding in ["utf-8", "utf-16le", "windows-1251" if locale == "ru-RU" else "windows-1252"]
    ]
version = subprocess.check_output(["soffice", "--version"], text=True).split()[:2]
source = f"Saved by {' '.join(version)}. The line is from numpy.polyfit {np.__version__}."
head = json.dumps({"source": source, "line": list(np.polyfit(AREAS, PRICES, 1))})[:-1]
listed = ",\n".join(json.dumps(file, ensure_ascii=False) for file in files)
(HERE / "files.json").write_text(f'{head}, "files": [\n{listed}\n]}}\n', encoding="utf-8")
