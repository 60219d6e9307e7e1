"""Makes the workbooks in this folder: it types each cell into LibreOffice Calc, which saves them.

Run it here, with Debian's libreoffice-calc and python3-uno. The files are from LibreOffice 7.4.
"""

import pathlib
import subprocess
import tempfile
import time

import uno
from com.sun.star.beans import NamedValue, PropertyValue
from com.sun.star.connection import NoConnectException
from com.sun.star.lang import Locale

ENGLISH = Locale("en", "US", "")


def book(tabs):
    """Rows are split at `|`. A cell is what a user types, with any format code after `@`."""
    made = desktop.loadComponentFromURL("private:factory/scalc", "_blank", 0, ())
    formats = made.NumberFormats
    for index, (name, rows) in enumerate(tabs.items()):
        made.Sheets.insertNewByName(name, index)
        for y, row in enumerate(rows):
            for x, typed in enumerate(row.split("|")):
                cell = made.Sheets[name].getCellByPosition(x, y)
                typed, _, code = typed.partition("@")
                if code:
                    key = formats.queryKey(code, ENGLISH, False)
                    cell.NumberFormat = key if key >= 0 else formats.addNew(code, ENGLISH)
                cell.FormulaLocal = typed
    made.Sheets.removeByName("Sheet1")
    return made


def save(made, name, kind="Calc MS Excel 2007 XML", **options):
    options = [PropertyValue(Name=k, Value=v) for k, v in dict(FilterName=kind, **options).items()]
    made.storeToURL(pathlib.Path(name).resolve().as_uri(), tuple(options))


def game():
    made = book({
        "#Read me": ["Ask before you change the odds.", "=1/0", "128"],
        "Goblins": [
            "Goblin drops",
            "",
            "table|kind|name|chance|quantity|subtable|args|notes",
            "Goblin|all_of|Bones|Always||||2026-01-08",
            "||Coins|7%|'2-12|||=1/0",
            "||Gem|0.125%@0%||||too rare?",
            "||Fang|=0.1+0.2@0%|=2*3",
            "||Pet|=1/$'#Read me'.A3@# ?/?",
            "||Idol|=1/3@# ?/?",
            '||Map|5@0"%"',
            '||Crown|5000@"1 in "0',
            "||Pockets|50%||Trinket|TRUE",
        ],
        "Empty": [],
        "Odds & ends": [
            "",
            "|table|params|name|weight|if",
            "|Trinket|deep: bool|Nail|1.125|TRUE",
            "|# Trinket||Cut|9",
            '|Trinket||="Bent " & "nail"|1200.5@#,##0|=""',
            "|Trinket||Pearl|'2,5|deep",
            "|Trinket||7@000|=1-0.9",
        ],
        "Hoards": ["table|roll|name", "Hoard|'01-99|Copper", "Hoard|00|Crown"],
    })
    goblins = made.Sheets["Goblins"]
    for cells in ["A1:H1", "A4:A12", "B4:B12"]:
        goblins.getCellRangeByName(cells).merge(True)
    goblins.Rows[5].IsVisible = False
    goblins.Columns[4].IsVisible = False
    made.Sheets["Hoards"].IsVisible = False
    save(made, "game.xlsx")


def faults():
    made = book({
        "Goblins": [
            "table|kind|name|chance|quantity",
            "Goblin|all_of|Bones|5%",
            "Goblin||Gem|1/8",
            "Goblin||=#REF!|5%",
            "Goblin||Fang|=1/0",
            "Goblin||Idol|1:20",
            "Goblin||Map|10%",
            "Goblin||Key|",
            "Goblin||Coins|0.05",
            "=NA()||Ring|5%",
            "Goblin||Arrows|5%|1/3/2026",
        ],
        "Bob's notes": ["Ask before you change the odds."],
    })
    made.Sheets["Goblins"].getCellRangeByName("D7:D8").merge(True)
    save(made, "faults.xlsx")


def unreadable():
    made = book({"Bag": ["table|name|weight", "Bag|Nail|1"]})
    secret = (NamedValue("CryptoType", "Standard"), NamedValue("OOXPassword", "secret"))
    save(made, "password.xlsx", EncryptionData=uno.Any("[]com.sun.star.beans.NamedValue", secret))
    save(made, "old.xls", "MS Excel 97")
    save(made, "open.ods", "calc8")


with tempfile.TemporaryDirectory() as profile:
    pipe = f"pipe,name={pathlib.Path(profile).name};urp;"
    office = subprocess.Popen(
        ["soffice", "--headless", f"-env:UserInstallation=file://{profile}", f"--accept={pipe}"]
    )
    local = uno.getComponentContext()
    resolver = local.ServiceManager.createInstance("com.sun.star.bridge.UnoUrlResolver")
    while True:
        try:
            context = resolver.resolve(f"uno:{pipe}StarOffice.ComponentContext")
            break
        except NoConnectException:
            if office.poll() is not None:
                raise
            time.sleep(1)
    desktop = context.ServiceManager.createInstance("com.sun.star.frame.Desktop")
    try:
        game()
        faults()
        unreadable()
    finally:
        desktop.terminate()
        office.wait()
