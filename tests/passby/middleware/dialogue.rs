//! Dialogue for Wwise and Unreal.

use std::collections::{BTreeMap, HashMap};

use passby::dialogue::{MatchRequest, Order};
use serde_json::{Value, json};

use super::AWKWARD;
use crate::dialogue::project_with;
use crate::support::{Sandbox, assert_says};

fn checkpoint() -> Sandbox {
    let sandbox = project_with(&format!(
        "scene,wave,speaker,listeners,text,line\n\
         Gate,Halt!,Guard,Hero + Scout + Éva,All three,all\n\
         ,Halt!,Guard,Hero,First,one\n,Halt!,Guard,Hero,Second,two\n\
         ,Halt!,Guard,gender=feminine,Madam,madam\n\
         Gate,Halt?,Guard,Scout + Éva,Pair,pair\n,Halt?,Guard,Hero + Hero,Twins,twins\n\
         ,Halt?,Guard,,A,a-b\n,Halt?,Guard,,B,a_b\n,Halt?,Guard,,\"{}\nand\tmore\",0012\n",
        AWKWARD.replace('"', "\"\"")
    ));
    sandbox.import("voice,gender\nQueen,feminine\n守卫,mixed\n", "");
    sandbox.import("line,language,text\none,fr,Premier\n", "");
    for name in ["one", "two", "madam"] {
        sandbox.tone(&format!("-vo/{name}.wav"), 440.0, 8000);
    }
    sandbox.ok("dialogue link p.passby ./-vo");
    let mut project = sandbox.open("p.passby");
    let shuffled = project.dialogue.find_line("0012").unwrap().at;
    project
        .dialogue
        .waves
        .update(shuffled.wave, |wave| wave.contexts[shuffled.context].order = Order::Shuffle);
    sandbox.save("p.passby", &project);
    sandbox
}

fn run_unreal(sandbox: &Sandbox) -> BTreeMap<String, Value> {
    sandbox.ok("dialogue export p.passby --format unreal -o ue");
    sandbox.stand_in("unreal.py", "ue/unreal.py");
    assert_eq!(sandbox.try_tool("python3 ue/import_dialogue.py").err, "");
    serde_json::from_str(&sandbox.read("assets.json")).unwrap()
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs python3 and g++")]
fn the_lookup_and_unreals_exact_matching_pick_the_line_that_we_pick() {
    let sandbox = checkpoint();
    let assets = run_unreal(&sandbox);
    let dialogue = sandbox.open("p.passby").dialogue;
    let voice = |name: &str| dialogue.voices.find(name).unwrap().0;
    let groups = [
        "",
        "Hero",
        "Scout",
        "Éva",
        "Queen",
        "守卫",
        "Hero Scout Éva",
        "Éva Hero Scout",
        "Scout Éva",
        "Éva Scout",
        "Hero Hero",
    ];
    let mut requests = String::new();
    let mut wanted = Vec::new();
    for (id, wave) in dialogue.waves.iter() {
        for (group, turn) in
            groups.into_iter().flat_map(|group| (1..=7).map(move |turn| (group, turn)))
        {
            let listeners: Vec<_> = group.split_whitespace().map(voice).collect();
            let names: Vec<_> =
                listeners.iter().map(|&id| dialogue.voice_export_name(id)).collect();
            requests += &format!("{} {turn} Guard {}\n", wave.export_name, names.join(" "));
            let found =
                MatchRequest::new(&dialogue.voices, voice("Guard"), listeners).best_in(wave);
            wanted.push(found.map(|found| {
                dialogue
                    .line(dialogue.line_for_turn(id, found.context, turn - 1).unwrap())
                    .unwrap()
                    .line
                    .version("en")
                    .text
                    .clone()
            }));
        }
    }
    wanted.extend(["First", "Second", "First"].map(|text| Some(text.to_owned())));
    sandbox.write("requests", requests + &"Halt 0 Guard Hero\n".repeat(3));
    sandbox.ok("code p.passby --language cpp -o ue");
    sandbox.stand_in("game.cpp", "ue/game.cpp");
    sandbox.tool("g++ -std=c++17 ue/game.cpp -o game");
    let play = |answer: &str| {
        let mut words = answer.split_whitespace();
        let wave = &assets[words.next()?];
        let speaker = words.next()?;
        let targets = json!(words.collect::<Vec<_>>());
        let mut mappings = wave["context_mappings"].as_array().unwrap().iter();
        assert!(
            mappings.any(|mapping| mapping["speaker"] == speaker && mapping["targets"] == targets),
            "{answer}"
        );
        wave["spoken_text"].as_str().map(str::to_owned)
    };
    let played: Vec<_> = sandbox
        .tool(&format!("{} ue/lookup.csv requests", sandbox.path("game").display()))
        .lines()
        .map(play)
        .collect();
    assert_eq!(played, wanted);
    assert!(played.contains(&None) && played.contains(&Some(format!("{AWKWARD}\nand\tmore"))));
    assert_eq!(
        (&assets["DV_Queen"]["gender"], &assets["DW_Halt__two"]["context_mappings"][0]["sound"]),
        (&json!("FEMININE"), &json!("two.wav"))
    );
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs python3")]
fn unreal_assets_are_updated_in_place_through_renames_and_newcomers() {
    let sandbox = checkpoint();
    let before = run_unreal(&sandbox);
    let mut project = sandbox.open("p.passby");
    project.dialogue.waves.update_all(|wave| wave.name += " renamed");
    project.dialogue.voices.update_all(|voice| voice.name += " II");
    sandbox.save("p.passby", &project);
    sandbox.import("wave,speaker,text,line\n,,Reworded,one\nhalt,GUARD,New,new\n", "");
    let after = run_unreal(&sandbox);
    assert!(before.iter().all(|(name, asset)| after[name]["guid"] == asset["guid"]));
    assert_eq!(
        (after.len(), &after["DW_Halt__one"]["spoken_text"]),
        (before.len() + 2, &json!("Reworded"))
    );
    assert_says(
        &sandbox.read("ue/not-exported.md"),
        &[
            "one language",
            "\"fr\"",
            "scenes",
            "\"Gate\"",
            "no en recording",
            "\"twins\"",
            "shuffle",
        ],
    );
}

pub fn wwise_rows(sandbox: &Sandbox, name: &str) -> HashMap<String, Vec<String>> {
    let text = sandbox.read(name);
    let rows: Vec<Vec<_>> =
        text.lines().map(|line| line.split('\t').map(str::to_owned).collect()).collect();
    assert!(
        text.starts_with("Audio File\tObject Path\t")
            && rows.iter().all(|row| row.len() == rows[0].len())
    );
    assert!(rows.iter().flatten().all(|cell| !cell.starts_with(['"', '=', '+', '-', '@'])));
    let by_name: HashMap<_, _> = rows[1..]
        .iter()
        .map(|row| (row[1].rsplit('>').next().unwrap().to_owned(), row.clone()))
        .collect();
    assert!(
        by_name.len() == rows.len() - 1
            && by_name
                .keys()
                .flat_map(|name| name.chars())
                .all(|c| c.is_ascii_alphanumeric() || c == '_')
    );
    by_name
}

#[test]
fn wwise_gets_a_file_for_each_language_with_events_and_containers() {
    let sandbox = checkpoint();
    assert_says(
        &sandbox.ok("dialogue export p.passby --format wwise -o vo.txt").err,
        &["fr: no recording", "line breaks became spaces", "Shuffle"],
    );
    let english = wwise_rows(&sandbox, "vo.txt");
    assert_eq!(
        english["one"][..4],
        [
            "./-vo/one.wav",
            r"Dialogue\Halt\<Random Container>Halt__Guard__Hero\<Sound Voice>one",
            "",
            "Guard: First"
        ]
    );
    assert_eq!(sandbox.read("vo.fr.txt"), "Audio File\tObject Path\n");
    assert!(
        sandbox
            .read("vo.txt")
            .starts_with("Audio File\tObject Path\tProperty[NormalOrShuffle]\tNotes\t")
    );
    assert_eq!(english["Halt__Guard__Hero"][2], "0");
    assert_says(&sandbox.read("vo.not-exported.md"), &["not in turn: \"Halt__Guard__Hero\""]);
    let listeners = |name: &str| -> Vec<_> {
        english[name][4..]
            .iter()
            .filter_map(|cell| Some(cell.split_once("<Switch Group:Listener>")?.1.to_owned()))
            .collect()
    };
    assert_eq!(
        english["Halt__Guard__Hero"][4],
        "Halt@Path:<Switch Group:Speaker>Guard.<Switch Group:Listener>Hero"
    );
    assert_eq!(listeners("all"), ["Eva", "Eva__Hero__Scout", "Eva__Scout", "Scout"]);
    assert_eq!((listeners("madam"), listeners("one")), (vec!["Queen".to_owned()], vec![]));
    let random =
        english.values().find(|row| row[1].ends_with("__Anyone") && row[2] == "0").unwrap();
    assert!(random[4].ends_with("Listener>*"));

    sandbox.ok("dialogue export p.passby --format wwise --play-events --language en -o plain");
    assert_eq!(
        wwise_rows(&sandbox, "plain/en.txt")["Halt__Guard__Hero"][4],
        r"Dialogue\Play_Halt__Guard__Hero@Play"
    );
    assert!(!sandbox.path("plain/fr.txt").exists());
    sandbox.import("line,text\none,Reworded\n", "");
    assert_says(&sandbox.ok("export p.passby").out, &["Only the middleware"]);
}

#[test]
fn a_stale_take_is_a_warning_and_a_loss_in_every_format_until_it_is_accepted() {
    let sandbox = project_with("line,speaker,text\nhalt,Guard,Halt\ngo,Guard,Go\n");
    for name in ["halt", "go"] {
        sandbox.tone(&format!("vo/{name}.wav"), 440.0, 8000);
    }
    sandbox.ok("dialogue link p.passby vo");
    sandbox.import("line,text\nhalt,Stop\ngo,<b>Go</b>\n", "");
    let loss = "en: the take is stale, so new text goes out with old audio: \"halt\"\n";
    for flags in ["json -o d.json", "wwise -o w", "wwise --play-events -o e", "unreal -o u"] {
        assert_says(
            &sandbox.ok(&format!("dialogue export p.passby --format {flags}")).err,
            &[loss],
        );
    }
    for folder in ["w", "e", "u"] {
        assert_says(&sandbox.read(&format!("{folder}/not-exported.md")), &[loss]);
    }
    assert_says(&sandbox.ok("export p.passby").err, &[loss]);

    sandbox.change_line("halt", |line| {
        line.update("en", |version| version.takes[0].text = "Stop".to_owned());
    });
    assert!(!sandbox.ok("export p.passby").err.contains("stale"));
}

#[test]
fn a_take_that_was_sent_back_is_a_warning() {
    let sandbox = project_with("line,speaker,text\nhalt,Guard,Halt\n");
    sandbox.tone("vo/halt.wav", 440.0, 8000);
    sandbox.ok("dialogue link p.passby vo");
    sandbox.ok("dialogue accept p.passby --line halt --retake Louder");
    let warnings = sandbox.ok("dialogue export p.passby --format json -o d.json").err;
    assert_says(&warnings, &["sent back for a retake", "\"halt\""]);
}
