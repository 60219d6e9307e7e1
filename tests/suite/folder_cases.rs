//! What a folder makes of one more file. The loader and the tool are both held to these.

/// A sound file, to stand beside each of the others.
pub const SOUND: (&str, &str) = ("fish.loot", "enum Fish { Cod: 3, Carp: 1 }");

const POINTER: &[u8] = b"version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 12345\n";

/// Each file's name and content, and a part of its error.
pub const REFUSED: &[(&str, &[u8], &str)] = &[
    ("x.json", br#"{"version": 1, "patch": {"Fish": {"remove": ["Cod"]}}}"#, "key `version`"),
    ("x.json", br#"{"version": 1, "patch":"#, "ends too soon"),
    ("x.json", b"// Winter\n{\"patch\": {\"Fish\": {\"remove\": [\"Cod\"]}}}", "no comments"),
    ("x.json", br#"{"Patch": {"Fish": {"remove": ["Cod"]}}}"#, "key `Patch`"),
    ("x.json", br#"{"patches": {"Fish": {"remove": ["Cod"]}}}"#, "key `patches`"),
    ("x.json", br#"{"patch": [{"table": "Fish", "remove": ["Cod"]}]}"#, "found a list"),
    ("x.json", br#"{"author": "Ann", "const": {"rate": 2}}"#, "key `author`"),
    ("x.json", br#"{"consts": {"RATE": 2}}"#, "key `consts`"),
    ("x.json", br#"{"asserts": ["chance(Fish, Cod) == 1/2"]}"#, "key `asserts`"),
    ("x.json", br#"{"tabels": {"T": {"oneOf": []}}}"#, "key `tabels`"),
    ("x.json", br#"{"T": {"one_of": [{"name": "A", "weight": 1}]}}"#, "key `T`"),
    ("x.json", br#"{"tables": {"T": [{"name": "A", "weight": 1}]}}"#, "found a list"),
    ("x.json", br#"{"id": 1, "tables": {"T": {"rows": [{"weight": 1}]}}}"#, "key `id`"),
    ("x.json", br#"{"tables" {"T": {"all_of": [{"name": "A"}]}}}"#, "not valid JSON"),
    ("x.json", br#"{"$schema": "loot.sch"#, "not valid JSON"),
    ("x.json", b"", "is empty"),
    ("x.json", b"\0\0\0\0", "not UTF-8"),
    ("x.json", POINTER, "git lfs pull"),
    ("x.loot", b"\xef\xbb\xbf\r\n", "is empty"),
    ("x.loot", b"// The bosses of the fir", "has no tables"),
    ("x.loot", b"const RARE = 25", "no `;`"),
    ("x.loot", POINTER, "git lfs pull"),
    ("x.csv", b"", "is empty"),
    ("x.csv", b"table,na", "header"),
    ("x.csv", b"tabel,name,weight\nT,A,1\n", "`tabel`"),
    ("x.csv", b"table,name,weight\nT,\xcc\xe5\xf7,1\n", "line 2 is not UTF-8"),
    ("x.csv", b"table,name,wt\nT,A,1\n", "odds"),
    ("x.csv", b"table,thing,weight\nT,A,1\n", "`name`"),
    ("x.csv", POINTER, "git lfs pull"),
    ("x.txt", POINTER, "git lfs pull"),
    ("x.xlsx", b"", "is empty"),
    ("x.xlsm", POINTER, "git lfs pull"),
    ("x.ods", b"PK", "save it as `.xlsx`"),
    ("x.XLS", b"\xd0\xcf", "save it as `.xlsx`"),
    ("x.loot", b"enum Fish { Eel: 1 }", "two tables named `Fish`"),
    ("mods/x.loot", b"patch Fish { remove Cod; }", "patch"),
    ("node_modules/x.loot", b"enum X { A: }", "has no odds"),
];

/// Files that are plainly something else.
pub const LISTED: &[(&str, &[u8])] = &[
    ("x.json", b"{}"),
    ("x.json", b"[1, 2]"),
    ("x.json", br#"{"name": "game", "types": "index.d.ts", "scripts": {"tables": "make"}}"#),
    ("x.json", br#"{"major": 1, "minor": 2, "patch": 3}"#),
    ("x.json", br#"{"patch": [{"op": "add", "path": "/a"}]}"#),
    ("x.json", br#"{"tables": [{"name": "Oak", "weight": 30}]}"#),
    ("x.json", br#"{"chairs": {}, "tables": {"oak": {"price": 3, "weight": 30}}}"#),
    ("x.json", br#"{"cost": {"gold": 5}, "path": {"from": {"x": 1}}, "asset": ["a.png"]}"#),
    ("x.json", br#"{"types": {"goblin": {"health": 5}}}"#),
    ("x.json", br#"{"type": "object", "properties": {"tables": {"oneOf": []}}}"#),
    ("x.json", b"{ // Settings\n \"url\": \"a://b\\\"\", /* more */ \"lib\": [\"dom\", ], }"),
    ("x.json", b"{\"title\": \"\xcc\xe5\xf7\"}"),
    ("x.json", include_bytes!("../../schema/loot.schema.json")),
    ("x.csv", b"name,weight,height\nAda,60,170"),
    ("x.csv", b"table,item,amount\n4,Soup,2"),
    ("x.csv", b"id,text\n1,\xcc\xe5\xf7\n"),
    ("x.txt", b""),
    ("x.txt", b"Hello"),
];
