//! Sheets in and out.

use std::collections::HashSet;

use calamine::{Data, Reader};

use super::project_with;
use crate::support::{Sandbox, assert_says};

const AWKWARD: [&str; 9] = [
    "Well, \"no\"\nand no",
    "=1+1",
    "+33 6",
    "- Attends !",
    "@all",
    "'Tis so",
    "对话 / こんにちは / 안녕 / Œuvre",
    "مرحبا بكم، يا \u{200f}صديقي",
    " 007 ",
];

fn csv<'a>(rows: impl IntoIterator<Item = Vec<&'a str>>) -> String {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for row in rows {
        writer.write_record(row).unwrap();
    }
    String::from_utf8(writer.into_inner().unwrap()).unwrap()
}

/// Makes a project with three languages of awkward text, under awkward ids and names.
fn awkward_project() -> Sandbox {
    let ids = ["0012", "73928e03", "-1", "d", "e", "f", "g", "h", "i"];
    let listeners = ["", "\"R2+D2\" + @Hero (whole group only)", "gender=feminine + rank=officer"];
    let rows = ids
        .into_iter()
        .zip(listeners.into_iter().cycle())
        .map(|(id, to)| vec!["Gate", "=Guard", to, id, "x", "x", "x", "+loud"]);
    let header = vec!["scene", "speaker", "listeners", "id", "en", "fr", "ja", "direction"];
    let sandbox = project_with(&csv([header].into_iter().chain(rows)));
    for (id, text) in ids.into_iter().zip(AWKWARD) {
        sandbox.change_line(id, |line| {
            for language in ["en", "fr", "ja"] {
                line.set_text(language, "en", text.to_owned());
            }
        });
    }
    sandbox.tone("vo/0012.wav", 440.0, 8000);
    sandbox.ok("dialogue link p.passby vo");
    sandbox.import("voice,actor,gender,performer,rank\n@Hero,-Hero,f,=Ms A,+officer\n", "");
    sandbox
}

#[test]
fn export_then_import_changes_nothing() {
    let sandbox = awkward_project();
    sandbox.change(|dialogue| dialogue.scenes.update_all(|scene| scene.steps.swap(0, 1)));
    let before = sandbox.read("p.passby");
    for format in ["sheet", "cast"] {
        for file in ["out.csv", "out.xlsx"] {
            sandbox.ok(&format!("dialogue export p.passby --format {format} -o {format}-{file}"));
            assert_eq!(
                sandbox.ok(&format!("dialogue import p.passby {format}-{file}")).out,
                "0 changes\n",
                "{format}-{file}"
            );
        }
    }
    assert_eq!(sandbox.read("p.passby"), before);
    let rows = sandbox.rows("sheet-out.csv");
    assert_eq!(
        rows.iter().step_by(3).map(|row| &*row["line"]).take(3).collect::<Vec<_>>(),
        ["73928e03", "0012", "'-1"]
    );

    // Into an empty project, every text comes back byte for byte.
    for file in ["sheet-out.csv", "sheet-out.xlsx"] {
        sandbox.ok(&format!("new {file}.passby"));
        sandbox.ok(&format!("dialogue import {file}.passby {file}"));
        let imported = sandbox.open(&format!("{file}.passby")).dialogue;
        let lines_of = |dialogue: &passby::dialogue::Dialogue| {
            dialogue
                .script()
                .map(|line| (line.context.describe(&dialogue.voices), line.line.clone()))
                .collect::<Vec<_>>()
        };
        assert_eq!(lines_of(&imported), lines_of(&sandbox.dialogue()));
    }
}

#[test]
fn text_is_never_a_formula_in_any_sheet() {
    let sandbox = awkward_project();
    for format in ["sheet", "cast", "script", "coverage"] {
        sandbox.ok(&format!("dialogue export p.passby --format {format} -o out.csv"));
        for (column, cell) in sandbox.rows("out.csv").iter().flatten() {
            assert!(
                !cell.starts_with(['=', '+', '-', '@']) || column.contains('('),
                "{format}: {cell}"
            );
        }
        sandbox.ok(&format!("dialogue export p.passby --format {format} -o out.xlsx"));
        let mut workbook: calamine::Xlsx<_> =
            calamine::open_workbook(sandbox.path("out.xlsx")).unwrap();
        let tab = workbook.sheet_names()[0].clone();
        assert!(workbook.worksheet_formula(&tab).unwrap().used_cells().next().is_none());
        assert!(
            workbook
                .worksheet_range(&tab)
                .unwrap()
                .used_cells()
                .any(|(_, _, cell)| *cell == Data::String("=Guard".into()))
        );
    }
    sandbox.ok("dialogue export p.passby --format json -o game.json");
    let game: serde_json::Value = serde_json::from_str(&sandbox.read("game.json")).unwrap();
    for (wave, text) in game["waves"].as_array().unwrap().iter().zip(AWKWARD) {
        assert_eq!(wave["contexts"][0]["lines"][0]["languages"]["ja"]["text"], text);
    }
    assert_eq!(
        game["waves"][0]["contexts"][0]["lines"][0]["languages"]["en"]["audio"],
        "vo/0012.wav"
    );
}

#[test]
fn a_bad_sheet_changes_nothing_and_names_the_row_the_column_and_the_cause() {
    let sandbox = project_with("speaker,text,line\nG,Halt,0012\nG,Go,gate\n");
    let before = sandbox.read("p.passby");
    for (rows, reasons) in [
        ("Gate_1,G,,A\ngate_1,G,,B", &["row 4, column \"line\"", "row 3", "only by case"][..]),
        ("x,G,,A\nx,G,,B", &["row 4, column \"line\"", "row 3 has the id x too"]),
        ("GATE,G,,A", &["row 3, column \"line\"", "only by case"]),
        ("7.39E+07,G,,A", &["row 3, column \"line\"", "spreadsheet"]),
        ("12,G,,A", &["row 3, column \"line\"", "the id 0012 into the number 12"]),
        ("gate,G,,#NAME?", &["row 3, column \"text\"", "#NAME?"]),
        ("new,,,A", &["row 3, column \"speaker\"", "needs a speaker"]),
        ("new,G,,", &["row 3, column \"text\"", "needs its text"]),
        ("new,G,gender=tall,A", &["row 3, column \"listeners\"", "\"tall\" is not one of neuter"]),
        ("new,G,Ann + rank=x,A", &["row 3, column \"listeners\"", "not both"]),
        ("new,G,,Well, no", &["row 3", "5 cells"]),
    ] {
        sandbox.write("bad.csv", format!("line,speaker,listeners,text\nfine,G,,Fine\n{rows}\n"));
        sandbox.refused("dialogue import p.passby bad.csv", &[&["bad.csv"], reasons].concat());
        assert_eq!(sandbox.read("p.passby"), before);
    }
}

#[test]
fn generated_ids_are_unique_and_start_with_a_word() {
    let rows: String =
        (0..10_000).map(|index| format!("Gate,G{},Line {index}\n", index % 7)).collect();
    let mut dialogue = project_with(&format!("scene,speaker,text\n{rows}")).dialogue();
    for wave in dialogue.waves.clone().values() {
        dialogue.waves.add(wave.duplicate(format!("{} 2", wave.name)));
    }
    let ids: HashSet<_> =
        dialogue.lines().map(|script_line| script_line.line.id.to_lowercase()).collect();
    assert!(ids.len() == 20_000 && ids.iter().all(|id| id.starts_with("line_")));
}

#[test]
fn an_inserted_row_moves_no_recording_or_translation() {
    for (header, prefix) in
        [("wave,speaker", "hi,G"), ("scene,speaker", "Gate,G"), ("speaker", "G")]
    {
        let sheet = |texts: &[&str]| {
            format!(
                "{header},text\n{}",
                texts.iter().map(|text| format!("{prefix},{text}\n")).collect::<String>()
            )
        };
        let sandbox = project_with(&sheet(&["Good morning", "Nice weather today", "Goodbye"]));
        sandbox.import(&sheet(&["Bonjour", "Beau temps", "Adieu"]), "--language fr");
        let ids: Vec<_> =
            sandbox.dialogue().script().map(|script_line| script_line.line.id.clone()).collect();
        for id in &ids {
            sandbox.tone(&format!("vo/{id}.wav"), 440.0, 8000);
        }
        sandbox.ok("dialogue link p.passby vo");
        let before: Vec<_> = ids.iter().map(|id| sandbox.line(id)).collect();

        let revised =
            sheet(&["Psst", "Good morning", "Who goes there", "Nice weather tonight", "Goodbye"]);
        assert_says(&sandbox.import(&revised, ""), &["3 changes: new line 2, text (en) 1"]);
        for (old, english) in before.iter().zip(["Good morning", "Nice weather tonight", "Goodbye"])
        {
            let line = sandbox.line(&old.id);
            assert_eq!(line.version("en").text, english, "{header}");
            assert_eq!(line.version("en").takes, old.version("en").takes, "{header}");
            assert_eq!(line.version("fr"), old.version("fr"));
        }
        assert_eq!(sandbox.import(&revised, ""), "0 changes\n");
    }
}

#[test]
fn another_sheet_for_the_same_speaker_adds_lines() {
    let sandbox = project_with("speaker,text\nG,Halt\nG,Go\n");
    assert_says(
        &sandbox.import("speaker,text\nG,Lovely day\n", ""),
        &["1 change: new line 1", "lacks 2 lines"],
    );
}

#[test]
fn an_import_deletes_nothing_and_keeps_authored_steps() {
    let sandbox = project_with(
        "scene,speaker,text,direction,line\nGate,G,A,Loud,a\nGate,H,B,,b\nGate,G,C,,c\n",
    );
    sandbox.change(|dialogue| dialogue.scenes.update_all(|scene| scene.steps.reverse()));
    let before = sandbox.read("p.passby");
    let revised = "scene,speaker,text,direction,line\nGate,G,New,,n\n,,,,a\nGate,H,B,,b\n";
    assert_says(
        &sandbox.import(revised, "--dry-run"),
        &["n: new line \"New\"", "c: not in the sheet"],
    );
    assert_eq!(sandbox.read("p.passby"), before);
    sandbox.import(revised, "--cut-missing");
    assert_eq!(sandbox.ok("list p.passby waves").out, "a\nb\nc\nn\n");
    assert_eq!(sandbox.line("a").direction, "Loud");
    assert!(sandbox.line("c").cut);
    sandbox.ok("dialogue export p.passby --format sheet -o out.csv");
    assert_eq!(
        sandbox.rows("out.csv").iter().map(|row| &*row["line"]).collect::<Vec<_>>(),
        ["b", "a", "n"]
    );
}

#[test]
fn a_writers_sheet_is_mapped_with_flags() {
    let sandbox = project_with("speaker,text\n");
    sandbox.tone("vo/halt.wav", 440.0, 8000);
    let sheet =
        "Act one;;;\n\nLieu;Perso;Réplique;Son\nPorte;Garde;Halte;vo\\halt\n;;Qui va là ?;\n";
    sandbox.write("sheet.csv", sheet);
    sandbox.refused("dialogue import p.passby sheet.csv", &["row 3", "\"Réplique\"", "map one"]);
    sandbox.import(sheet, "--column scene=lieu --column speaker=Perso --column text:fr=Réplique --column audio=Son --fill-down --audio-extension wav");
    sandbox.import(
        "Dialogue\nAnn: It is 10:30\nSilence falls\n",
        "--split-names --default-speaker Narrator",
    );
    sandbox.import("Character,Line,French\nAnn,Hello there,Salut\n", "");
    sandbox.ok("dialogue export p.passby --format sheet -o out.csv");
    let rows = sandbox.rows("out.csv").into_iter().filter(|row| !row["text"].is_empty());
    let rows: Vec<_> = rows
        .map(|row| {
            ["scene", "speaker", "language", "text", "audio"]
                .map(|column| row[column].clone())
                .join("|")
        })
        .collect();
    let wanted = [
        "Porte|Garde|fr|Halte|vo/halt.wav",
        "Porte|Garde|fr|Qui va là ?|",
        "|Ann|en|It is 10:30|",
        "|Narrator|en|Silence falls|",
        "|Ann|en|Hello there|",
        "|Ann|fr|Salut|",
    ];
    assert_eq!(rows, wanted);
}

#[test]
fn unreals_dialogue_script_is_recognised() {
    let header = "SpeakingVoice,TargetVoices,SpokenDialogue,VoiceActorDirection,AudioFileName,DialogueAsset,IsRecorded,\
                  LocalizationKeys,SpeakingVoiceGUID,TargetVoiceGUIDs,DialogueAssetGUID";
    let sheet = csv([
        header.split(',').collect(),
        vec![
            "Guard",
            "(\"A\",\"[B,C]\")",
            "Halt!",
            "Loud",
            "G1_H1.wav",
            "/Game/VO/DW_Halt.DW_Halt",
            "False",
            "(\"G1_H1\",\"G1_H2\")",
            "",
            "",
            "G1",
        ],
        vec![
            "Guard",
            "",
            "Hm.",
            "",
            "G2_H3.wav",
            "/Game/VO/DW_Hm.DW_Hm",
            "FALSE",
            "(\"G2_H3\")",
            "",
            "",
            "G2",
        ],
    ]);
    let sandbox = project_with(&format!("\u{feff}{sheet}"));
    assert_eq!(sandbox.ok("check p.passby").out, "No problems\n");
    assert_eq!(sandbox.import(&sheet, ""), "0 changes\n");
    sandbox.import(&sheet.replace("Halt!", "Halte !"), "--language fr");
    sandbox.tone("vo/G1_H1.wav", 440.0, 8000);
    assert_says(
        &sandbox.ok("dialogue link p.passby vo --language fr").out,
        &["1 matched", "1 missing"],
    );
    let answer = sandbox.resolve("--wave DW_Halt --speaker Guard --listener C B --language fr");
    assert_eq!(answer["match"], "exact");
    assert_eq!(answer["text"], "Halte !");
    assert_says(answer["audio"].as_str().unwrap(), &["G1_H1.wav"]);
    assert_eq!(sandbox.resolve("--wave DW_Hm --speaker Guard --listener A")["match"], "anyone");

    let twins = project_with(&sheet.replace("/Game/VO/DW_Hm.DW_Hm", "/Game/Old/DW_Halt.DW_Halt"));
    assert_eq!(twins.ok("list p.passby waves").out, "/Game/VO/DW_Halt\n/Game/Old/DW_Halt\n");
}

/// Makes a project from Yarn Spinner's strings, with one of its two lines translated.
fn yarn_project() -> Sandbox {
    let header = "language,id,text,file,node,lineNumber,lock,comment";
    let sandbox = project_with(&format!(
        "{header}\nen,line:a1,\"Ann: Hi, you\" ,Intro.yarn,Start,3,1f,\nen,line:a2,Leave,Intro.yarn,Start,4,2e,\n"
    ));
    sandbox.import(
        &format!("{header}\nes,line:a1,安：你好,Intro.yarn,Start,3,1f,\n"),
        "--language zh-Hans",
    );
    sandbox
}

#[test]
fn yarn_spinners_strings_are_recognised() {
    let sandbox = yarn_project();
    assert_eq!(sandbox.ok("list p.passby voices").out, "Ann\nNarrator\n");
    assert_eq!(sandbox.ok("list p.passby scenes").out, "Start\n");
    let line = sandbox.line("line:a1");
    assert_eq!([&line.version("en").text, &line.version("zh-Hans").text], ["Hi, you", "你好"]);
    assert_eq!(sandbox.ok("check p.passby").out, "No problems\n");
}

#[test]
#[ignore = "needs the folder of other people's files that PASSBY_SAMPLES names"]
fn other_peoples_yarn_strings_are_imported() {
    let samples = std::env::var("PASSBY_SAMPLES").expect("PASSBY_SAMPLES is not set");
    let strings = std::fs::read_to_string(format!("{samples}/engines/vo_yarn_zh.csv")).unwrap();
    let sandbox = yarn_project();
    sandbox.import(&strings, "--language zh-Hans");
    let line = sandbox.line("line:tutorial-anne-02");
    assert_eq!(line.version("zh-Hans").text, "我是Anne！我就在这！");
}

#[test]
fn a_translation_without_an_id_goes_to_the_row_above_it_or_is_flagged() {
    let sandbox = project_with(
        "speaker,text,language\nG,Halt,en\nG,Halte,French\nG,Bye,en\nG,Go,en\nG,Allez,fr\n",
    );
    let dialogue = sandbox.dialogue();
    assert_eq!(
        dialogue
            .script()
            .map(|script_line| script_line.line.version("fr").text.as_str())
            .collect::<Vec<_>>(),
        ["Halte", "", "Allez"]
    );
    sandbox.write("de.csv", "speaker,text\nG,Geh\n");
    assert_says(
        &sandbox.ok("dialogue import p.passby de.csv --language de").err,
        &["from row 2, G has 1 row in de for 3 lines"],
    );
}

#[test]
fn a_cell_changed_on_one_languages_row_wins() {
    let sandbox = project_with("line,speaker,en,fr,direction\ng1,G,One,Un,calm\n");
    sandbox.ok("dialogue export p.passby --format sheet -o out.csv");
    sandbox.import(
        &sandbox.read("out.csv").replacen("calm", "angry", 1).replacen(",G,", ",H,", 1),
        "",
    );
    assert_eq!(sandbox.line("g1").direction, "angry");
    assert_eq!(sandbox.resolve("--wave g1 --speaker H --listener G")["text"], "One");
    sandbox.write("cast.csv", "voice,gender\nG,m\nG,f\n");
    sandbox.refused("dialogue import p.passby cast.csv", &["row 3, column \"gender\"", "row 2"]);
}

#[test]
fn a_translators_sheet_changes_only_its_language() {
    let sandbox = project_with("line,speaker,text\na,Narrator,Go north\n");
    sandbox.write("t.csv", "line,source,target\na,Go north,Nord\n");
    sandbox
        .refused("dialogue import p.passby t.csv", &["column \"target\"", "choose the language"]);
    sandbox.ok("dialogue import p.passby t.csv --language fr");
    assert_eq!(sandbox.line("a").version("fr").text, "Nord");
    sandbox.import(
        "language,id,text,file,node,lineNumber\nfr,a,Attention : au nord,a.yarn,Start,1\n",
        "",
    );
    sandbox.tone("fr.wav", 440.0, 8000);
    sandbox.import("line,en,fr,audio\na,,,fr.wav\n", "--language fr");
    let line = sandbox.line("a");
    assert_eq!(
        ["en", "fr"]
            .map(|language| line.version(language))
            .map(|version| (version.text.as_str(), version.takes.len())),
        [("Go north", 0), ("Attention : au nord", 1)]
    );
}

#[test]
fn listeners_may_be_listed_as_people_list_them() {
    let sandbox = project_with(
        "wave,speaker,listeners,text\na,G,\"Hero, Scout\",One\nb,G,Hero & Scout,Two\nc,G,all,Three\n",
    );
    let ranks = ["a", "b", "c"].map(|wave| {
        sandbox.resolve(&format!("--wave {wave} --speaker G --listener Scout Hero"))["match"]
            .clone()
    });
    assert_eq!(ranks, ["exact", "exact", "anyone"]);
}
