//! Every language declares just the settings and the events that are described here, and the manual names only what is there.

mod source;

use std::collections::BTreeSet;

use waymesh_binding::{EVENTS, Table, tables};

use self::source::{Names, Source};

fn names<T>(table: &Table<T>) -> (&'static str, Names) {
    (table.name, table.settings.iter().map(|(name, _)| (*name).into()).collect())
}

/// Each table, with the library's type that it is for.
fn described() -> [(&'static str, (&'static str, Names)); 10] {
    [
        ("Agent", names(&tables::AGENT_SIZE)),
        ("Baker", names(&tables::BAKE)),
        ("Part", names(&tables::PART)),
        ("Importer", names(&tables::IMPORT)),
        ("PathOptions", names(&tables::PATH)),
        ("FieldOptions", names(&tables::FIELD)),
        ("Link", names(&tables::LINK)),
        ("AgentSettings", names(&tables::AGENT)),
        ("Formation", names(&tables::FORMATION)),
        ("Streamer", names(&tables::STREAMER)),
    ]
}

/// For the languages that have the agent's size among the settings of the bake.
fn described_with_one_bake() -> impl Iterator<Item = (&'static str, Names)> {
    let [(_, (_, size)), (_, (bake, settings)), others @ ..] = described();
    [(bake, &settings | &size)].into_iter().chain(others.map(|(_, table)| table))
}

fn changed(mut names: Names, less: &[&str], more: &[&str]) -> Names {
    names.retain(|name| !less.contains(&name.as_str()));
    names.extend(more.iter().map(|&name| name.into()));
    names
}

#[test]
fn the_tables_have_every_setting_of_the_library() {
    let library = Source::read("crates/waymesh/src", "rs");
    for (owner, (table, expected)) in described() {
        let methods = library.blocks(&format!("\nimpl {owner} {{"), "\n}").words_after(" fn with_", "    pub ");
        let found = match owner {
            "Baker" => changed(methods, &["area"], &["areas"]),
            "Part" => changed(methods, &[], &["blocks", "double_sided"]),
            "AgentSettings" => changed(methods, &[], &["pedestrian"]),
            _ => methods,
        };
        assert_eq!(found, expected, "{table}");
    }
}

#[test]
fn c_declares_each_setting() {
    let library = Source::read("crates/waymesh-c/src", "rs");
    for (table, expected) in described_with_one_bake() {
        let own = table.replace("PathOptions", "SearchSettings").replace("Options", "Settings");
        let mut fields = library.blocks(&format!("pub struct Wm{own} {{"), "\n}").words_after("pub ", "    pub ");
        fields.retain(|name| name != "size" && !name.ends_with("count"));
        let found = match table {
            "BakeSettings" => changed(fields, &["progress", "context"], &[]),
            "FormationSettings" => changed(fields, &["kind", "slots"], &[]),
            _ => fields.iter().map(|name| name.replace("waits_at", "waiting_at")).collect(),
        };
        assert_eq!(found, expected, "{table}");
    }
}

#[test]
fn csharp_declares_each_setting() {
    let package = Source::read("dotnet/Waymesh", "cs");
    for (table, expected) in described_with_one_bake() {
        let properties = package.blocks(&format!("class {table}\n"), "\n    }").words_before(" { get; set; }");
        let shape = if table == "FormationSettings" { &["kind", "files", "slots"][..] } else { &[] };
        assert_eq!(changed(properties, shape, &[]), expected, "{table}");
    }
}

#[test]
fn python_declares_each_setting() {
    let stubs = Source::read("crates/waymesh-py/python", "pyi");
    for (_, (table, expected)) in described() {
        assert_eq!(stubs.blocks(&format!("class _{table}(TypedDict"), "\n\n").words_before(": "), expected, "{table}");
    }
}

#[test]
fn typescript_declares_each_setting() {
    let package = Source::read("web/package/src", "ts");
    for (_, (table, expected)) in described() {
        assert_eq!(package.blocks(&format!("interface {table}"), "\n}").words_before(": "), expected, "{table}");
    }
}

/// Its other settings are the library's own types.
#[test]
fn bevy_reflects_each_setting_of_an_agent_and_a_link() {
    let plugin = Source::read("crates/bevy_waymesh/src", "rs");
    let fields = |name| plugin.blocks(&format!("pub struct {name} {{"), "\n}").words_after("pub ", "    pub ");
    // The repulsion is in the choice of avoidance.
    assert_eq!(changed(fields("NavSettings"), &[], &["repulsion"]), names(&tables::AGENT).1);
    let link = fields("NavLink").iter().map(|name| name.replace("is_", "")).collect();
    assert_eq!(changed(link, &["to", "edges", "enabled"], &["id"]), names(&tables::LINK).1);
}

#[test]
fn every_language_has_each_event() {
    let expected = Names::from(EVENTS.map(String::from));
    let variants =
        |folder, name| Source::read(folder, "rs").blocks(&format!("pub enum {name} {{"), "\n}").first_words();
    assert_eq!(Names::from_iter(variants("crates/waymesh/src", "EventKind")), expected);
    // C# gets this one from the same source.
    assert_eq!(variants("crates/waymesh-c/src", "WmEventKind"), EVENTS);
    assert_eq!(Source::read("crates/bevy_waymesh/src", "rs").words_after("EventKind::", ""), expected);

    let types = Source::read("web/package/src", "ts").blocks("type Happening", "\n\n");
    assert_eq!(types.quoted(), expected);
    // In Python, a new state is told by its own word.
    let kinds = Source::read("crates/waymesh-py/python", "py").blocks("_Kind: TypeAlias = _State |", "\n");
    assert_eq!(changed(kinds.quoted(), &[], &["became"]), expected);
}

#[test]
fn the_manual_names_only_calls_that_c_has() {
    let header = Source::read("crates/waymesh-c/include", "h");
    let named = Source::read("docs", "md").words_after("`wm_", "");
    assert!(named.len() > 50);
    for name in named {
        let whole = if name.ends_with('_') || name == "mesh_import" { "" } else { "(" };
        assert!(header.text.contains(&format!("wm_{name}{whole}")), "wm_{name}");
    }
}

#[test]
fn each_language_has_what_the_table_of_the_manual_says() {
    let columns = [
        ("crates/waymesh/src", "rs"),
        ("crates/waymesh-c/include", "h"),
        ("dotnet/Waymesh", "cs"),
        ("crates/waymesh-py/python", "pyi"),
        ("web/package/src", "ts"),
        ("crates/bevy_waymesh/src", "rs"),
    ];
    let words: [BTreeSet<String>; 6] = columns.map(|(folder, ending)| Source::read(folder, ending).words());
    let table = Source::read("docs", "md").blocks("| Rust | C and C++ | C# | Python | JavaScript | Bevy |\n", "\n\n");
    assert!(table.text.lines().count() > 15);
    for row in table.text.lines() {
        for (cell, known) in row.split('|').skip(2).zip(&words) {
            let code = Source { text: Vec::from_iter(cell.split('`').skip(1).step_by(2)).join(" ") };
            assert!(code.words().is_subset(known), "{cell}");
        }
    }
}
