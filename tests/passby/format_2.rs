//! A project in format 2 that uses every field. Its file never changes, and every release opens it whole.
//!
//! These tests check the values that format 2 added. Those of format 1 check the rest.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use passby::curve::{Caps, Shape};
use passby::dialogue::{Audio, Specification, Status, SubtitleLimits, Verdict};
use passby::doppler::{Air, AttenuationCurve, Medium, Model};
use passby::project::{
    AttenuationExport, Bake, BitDepth, ChannelMode, CodeLanguage, CurveFormat, DialogueFormat,
    Engine, ExportContent, Field, Finish, Following, FrameRate, Level, LogLink, LogMapping,
    LogRole, LoopPoints, Motion, Project, RatioRange, Reference, RememberedExport, RowOptions,
    SampleFormat, TimeUnit, Variations,
};
use passby::units::{Cents, Decibels, Hertz, MetresPerSecond, Seconds};
use syn::parse::{ParseStream, Parser};
use syn::visit::{self, Visit};
use syn::{Fields, Ident, Token, token};

use crate::support::{Sandbox, assert_near, meters, read_wav};

const FROZEN: &str = include_str!("../fixtures/format-2.passby");

/// Opens the frozen project in a folder of its own.
fn opened() -> (Sandbox, Project) {
    let sandbox = Sandbox::new();
    sandbox.write("p.passby", FROZEN);
    let project = sandbox.open("p.passby");
    (sandbox, project)
}

/// Returns the last remembered export to the file or folder with this name.
fn export_to<'a>(project: &'a Project, name: &str) -> &'a RememberedExport {
    project.exports.iter().rfind(|export| export.output.ends_with(name)).unwrap()
}

#[test]
fn its_world_and_profile_are_whole() {
    let (_, Project { world, profiles, .. }) = opened();
    assert_eq!(world.air, Some(Air { temperature: -5.0, humidity: 30.0 }));
    let vehicle = profiles.find("vehicle").unwrap().1;
    assert_eq!(vehicle.wwise_object, r"\Containers\Default Work Unit\Cars");
    assert_eq!(
        vehicle.curve.caps(),
        Caps { lowest: Some(Cents(-850.0)), highest: Some(Cents(550.0)) }
    );
}

#[test]
fn its_attenuations_are_whole_and_shared() {
    let (_, Project { attenuations, shots, dialogue, .. }) = opened();
    let (cars_id, cars) = attenuations.find("cars").unwrap();
    let low_pass = cars.low_pass.as_ref().unwrap();
    assert_eq!(cars.min_distance.0, 2.0);
    assert_eq!(cars.pan_width, 60.0);
    assert_eq!(cars.volume.as_ref().unwrap().at(10.0), -20.0);
    assert_eq!(low_pass.at(300.0), 800.0);
    assert_eq!(low_pass.points()[0].shape, Shape::Log3);
    let emitters = &shots.find("Every path").unwrap().1.emitters;
    let names: Vec<_> =
        emitters.values().map(|emitter| attenuations.name_of(emitter.attenuation)).collect();
    assert_eq!(names, ["cars", "cars", "default", "default", "default"]);
    assert_eq!(dialogue.scenes.find("Gate").unwrap().1.attenuation, cars_id);
}

#[test]
fn its_media_and_its_reference_are_whole() {
    let (sandbox, Project { shots, .. }) = opened();
    let in_air = shots.find("Every path").unwrap().1;
    let in_water = shots.find("Torpedo").unwrap().1;
    let air = Some(Air { temperature: 35.0, humidity: 80.0 });
    assert_eq!(in_air.medium, Some(Medium { sound_speed: MetresPerSecond(330.0), air }));
    assert_eq!(in_water.medium, Some(Medium { sound_speed: MetresPerSecond(1480.0), air: None }));
    assert_eq!(shots.find("Every log").unwrap().1.medium, None);
    assert_eq!(
        in_air.reference,
        Some(Reference { file: sandbox.path("audio/real pass.wav"), time: Seconds(0.75) })
    );
}

#[test]
fn its_layer_loop_points_and_channels_are_whole() {
    let (_, Project { shots, .. }) = opened();
    let emitters = &shots.find("Every path").unwrap().1.emitters;
    let (car_id, car) = emitters.find("Car").unwrap();
    let tyres = emitters.find("Tyres").unwrap().1;
    let drone = emitters.find("Drone").unwrap().1;
    let post = emitters.find("Post").unwrap().1;
    assert_eq!(
        tyres.motion,
        Motion::Follow(Following { leader: car_id, offset: [80.0, -150.0, 20.0].into() })
    );
    assert_eq!(car.loop_points, LoopPoints::Own { start: Seconds(0.125), end: Some(Seconds(0.5)) });
    assert_eq!(tyres.loop_points, LoopPoints::Own { start: Seconds(0.25), end: None });
    assert_eq!(drone.loop_points, LoopPoints::Ignored);
    assert_eq!(post.loop_points, LoopPoints::FromFile);
    assert_eq!(car.channels, ChannelMode::Stereo);
    assert_eq!(tyres.channels, ChannelMode::First);
    assert_eq!(post.channels, ChannelMode::Mono);
}

#[test]
fn its_log_mappings_are_whole() {
    let (sandbox, Project { shots, .. }) = opened();
    let emitters = &shots.find("Every log").unwrap().1.emitters;
    let link_of = |name: &str| match &emitters.find(name).unwrap().1.motion {
        Motion::Log(link) => link.clone(),
        _ => panic!("{name} follows a log"),
    };
    let columns = |titles: &[(LogRole, &str)]| -> BTreeMap<LogRole, String> {
        titles.iter().map(|&(role, title)| (role, title.to_owned())).collect()
    };
    assert_eq!(
        link_of("Seconds"),
        LogLink {
            file: sandbox.path("logs/seconds.csv"),
            mapping: LogMapping {
                columns: columns(&[
                    (LogRole::Time, "clock"),
                    (LogRole::X, "east"),
                    (LogRole::Y, "north"),
                    (LogRole::Z, "up"),
                    (LogRole::Object, "who"),
                ]),
                time_unit: Some(TimeUnit::Seconds),
                frame_rate: None,
                y_up: Some(false),
            },
            object: Some("rocket".to_owned()),
            is_reviewed: true,
        }
    );
    assert_eq!(
        link_of("Frames").mapping,
        LogMapping {
            columns: columns(&[
                (LogRole::Time, ""),
                (LogRole::Frame, "1"),
                (LogRole::Position, "where"),
            ]),
            time_unit: None,
            frame_rate: Some(FrameRate(Hertz(30.0))),
            y_up: Some(true),
        }
    );
    for (name, unit) in [
        ("Milliseconds", TimeUnit::Milliseconds),
        ("Microseconds", TimeUnit::Microseconds),
        ("Ticks", TimeUnit::Ticks),
        ("Nanoseconds", TimeUnit::Nanoseconds),
    ] {
        let mapping = LogMapping { time_unit: Some(unit), ..LogMapping::default() };
        assert_eq!(link_of(name).mapping, mapping);
    }
}

#[test]
fn its_bakes_are_whole() {
    let (_, project) = opened();
    let (shot_id, shot) = project.shots.find("Torpedo").unwrap();
    let kept = Bake {
        model: Model::Physical,
        aligned: true,
        subsonic: true,
        peak_at: Some(Seconds(0.2)),
        length: Some(Seconds(0.4)),
        cue: true,
        finish: Finish {
            trim: Some(Decibels(-60.0)),
            fade_in: Seconds(0.01),
            fade_out: Seconds(0.05),
            level: Some(Level::Peak(Decibels(-3.0))),
        },
        variations: Variations {
            count: 2,
            seed: u64::MAX,
            speed_spread: 5.0,
            distance_spread: 15.0,
        },
        format: SampleFormat { rate: 44_100, bits: BitDepth::Int16, dry: true },
    };
    assert_eq!(shot.bake, Some(kept));
    assert_eq!(
        export_to(&project, "kept.wav").content,
        ExportContent::Bake { shot: shot_id, own: None }
    );
    for (name, model, bits, level) in [
        ("off.wav", Model::Off, BitDepth::Float32, Some(Level::Loudness(-18.0))),
        ("game.wav", Model::Game, BitDepth::Int24, None),
        ("unreal.wav", Model::Unreal, BitDepth::Int24, None),
        ("godot.wav", Model::Godot, BitDepth::Int24, None),
    ] {
        let ExportContent::Bake { own: Some(own), .. } = &export_to(&project, name).content else {
            panic!("{name} is a bake with its own settings")
        };
        assert_eq!(own.model, model);
        assert_eq!(own.format.bits, bits);
        assert_eq!(own.finish.level, level);
    }
}

#[test]
fn its_exports_of_curves_are_whole() {
    let (_, project) = opened();
    let attenuation = project.attenuations.find("cars").unwrap().0;
    let pitch = export_to(&project, "wwise.json");
    assert_eq!(pitch.digest, u64::MAX);
    assert!(matches!(pitch.content, ExportContent::Curve { range: RatioRange::Shots, .. }));
    assert!(matches!(
        export_to(&project, "curve.csv").content,
        ExportContent::Curve { range: RatioRange::Whole, .. }
    ));
    assert_eq!(
        export_to(&project, "volume.json").content,
        ExportContent::Attenuation(AttenuationExport {
            attenuation,
            curve: AttenuationCurve::Volume,
            format: CurveFormat::Wwise,
            tolerance: 0.5,
            object: "Attenuation:Cars".to_owned(),
        })
    );
    assert_eq!(
        export_to(&project, "low-pass.csv").content,
        ExportContent::Attenuation(AttenuationExport {
            tolerance: 3.0,
            ..AttenuationExport::new(attenuation, AttenuationCurve::LowPass, CurveFormat::Csv)
        })
    );
}

#[test]
fn its_exports_of_dialogue_and_its_packages_are_whole() {
    let (_, project) = opened();
    let content_of = |name: &str| export_to(&project, name).content.clone();
    assert_eq!(
        content_of("line-events"),
        ExportContent::Dialogue {
            format: DialogueFormat::WwiseLineEvents,
            language: None,
            speech: false,
        }
    );
    assert_eq!(
        content_of("fmod-v1.2"),
        ExportContent::Dialogue {
            format: DialogueFormat::Fmod,
            language: Some("fr".to_owned()),
            speech: true,
        }
    );
    // Its name looks like a file's, so only the slash tells that it is a folder.
    let folder = export_to(&project, "fmod-v1.2").output.to_string_lossy();
    assert!(folder.ends_with(std::path::is_separator));
    assert_eq!(content_of("code"), ExportContent::DialogueCode(CodeLanguage::Csharp));
    assert_eq!(content_of("godot"), ExportContent::Package(Engine::Godot));
    assert_eq!(content_of("unity"), ExportContent::Package(Engine::Unity));
    assert_eq!(content_of("unreal"), ExportContent::Package(Engine::Unreal));
}

#[test]
fn its_sheet_mapping_is_whole() {
    let (_, Project { sheet_mappings, .. }) = opened();
    let mapping = &sheet_mappings[0];
    let columns: Vec<_> =
        mapping.columns.iter().map(|column| (column.title.as_str(), column.field)).collect();
    assert_eq!(
        columns,
        [
            ("Notes", Field::Ignore),
            ("Level", Field::Scene),
            ("Beat", Field::Wave),
            ("Who", Field::Speaker),
            ("To", Field::Listeners),
            ("Réplique", Field::Text),
            ("Caption", Field::Subtitle),
            ("Mood", Field::Direction),
            ("File", Field::Audio),
            ("Locale", Field::Language),
            ("Key", Field::Line),
            ("State", Field::Status),
        ]
    );
    assert_eq!(mapping.columns[5].language.as_deref(), Some("fr"));
    assert_eq!(
        mapping.options,
        RowOptions {
            fill_down: true,
            default_speaker: "Guard".to_owned(),
            split_names: true,
            skip_empty: true,
            audio_extension: "ogg".to_owned(),
        }
    );
}

#[test]
fn its_limits_and_verdicts_are_whole() {
    let (_, Project { dialogue, .. }) = opened();
    assert_eq!(
        dialogue.delivery.specification,
        Specification {
            rate: Some(44_100),
            bits: Some(16),
            channels: Some(2),
            loudness: Some(-23.0),
            peak: Some(Decibels(-1.5)),
            silence: Seconds(0.5),
        }
    );
    assert_eq!(
        dialogue.subtitles,
        SubtitleLimits { reading_speed: Some(17.0), line_length: Some(42), rows: Some(2) }
    );
    let halt = dialogue.find_line("halt").unwrap().line.version("en");
    let verdicts: Vec<_> = halt.takes.iter().map(|take| take.verdict.clone()).collect();
    assert_eq!(
        verdicts,
        [Verdict::Retake("Too soft".to_owned()), Verdict::Approved, Verdict::Unreviewed]
    );
    let old = dialogue.find_line("old").unwrap().line.version("en");
    assert_eq!(old.status, Status::Unrecorded);
    assert_eq!(old.audio, Audio::Own);
}

#[test]
fn a_save_loses_nothing_and_in_format_2_changes_no_byte() {
    let (sandbox, project) = opened();
    sandbox.save("saved.passby", &project);
    assert_eq!(sandbox.open("saved.passby"), project);
    let saved = sandbox.read("saved.passby");
    // Once a later format is the one that is written, only the values can be compared.
    if saved.contains("format: 2,") {
        assert_eq!(saved, FROZEN);
    }
}

#[test]
fn the_program_lists_and_renders_it_and_leaves_it_as_it_is() {
    let (sandbox, _) = opened();
    assert_eq!(sandbox.ok("list p.passby shots").out, "Every path\nTorpedo\nEvery log\n");
    assert_eq!(sandbox.ok("list p.passby attenuations").out, "default\ncars\n");
    assert_eq!(sandbox.ok("export p.passby --list").out.lines().count(), 29);

    sandbox.tone("audio/moteur é.wav", 1000.0, 48_000);
    let pass = sandbox.render("p.passby --shot 'Every path'");
    assert_near(pass.seconds(), 0.5, 1e-9);
    assert!(meters::peak(&pass.channels[0]) > 0.01);

    sandbox.ok("render p.passby --shot Torpedo --kept -o torpedo.wav");
    for name in ["torpedo_01.wav", "torpedo_02.wav"] {
        let bake = read_wav(&sandbox.path(name));
        assert_eq!(bake.rate, 44_100.0);
        assert_eq!(bake.channels.len(), 1);
        assert_near(bake.seconds(), 0.4, 1e-9);
        assert_near(meters::decibels(meters::peak(&bake.channels[0])), -3.0, 0.01);
    }
    assert_eq!(sandbox.read("p.passby"), FROZEN);
}

/// The fields or the variants of each type of the schema. A variant counts as a type too.
#[derive(Default)]
struct Schema(BTreeMap<String, Vec<Member>>);

/// A field or a variant of the schema.
struct Member {
    /// The name that it has in a file. The field of a tuple has none.
    name: Option<String>,
    /// Its name with that of its owner, as in `Bake::trim`.
    label: String,
    /// The names in its type, from the outside in, as in `Option` and `Level`.
    types: Vec<String>,
    /// Whether it is a default variant, which a file shows by leaving the field out.
    is_implied: bool,
}

/// A field or a variant in a project's text, with those that its value holds.
struct Entry {
    name: String,
    inside: Vec<Entry>,
}

/// The names in a type.
#[derive(Default)]
struct TypeNames(Vec<String>);

impl Schema {
    /// Reads the source of format 2, on top of that of format 1, whose unchanged types it reuses.
    fn read() -> Self {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/project/format");
        let mut schema = Self::default();
        for version in ["v1", "v2"] {
            for file in root.join(version).read_dir().unwrap() {
                let source = std::fs::read_to_string(file.unwrap().path()).unwrap();
                schema.visit_file(&syn::parse_file(&source).unwrap());
            }
        }
        schema
    }

    fn add_fields(&mut self, owner: &str, fields: &Fields) {
        let members = fields.iter().map(|field| {
            Member::field(owner, field.ident.as_ref().map(ToString::to_string), &field.ty)
        });
        self.0.insert(owner.to_owned(), members.collect());
    }

    /// Returns the members of the first of `types` that the schema defines. It looks through tuples.
    fn members_in(&self, types: &[String]) -> Vec<&Member> {
        let mut named = Vec::new();
        for member in types.iter().find_map(|name| self.0.get(name)).into_iter().flatten() {
            match member.name {
                Some(_) => named.push(member),
                None => named.extend(self.members_in(&member.types)),
            }
        }
        named
    }

    /// Returns the label of every member that a value of this type can spell out, at any depth.
    fn possible(&self, types: &[String]) -> BTreeSet<String> {
        let mut labels = BTreeSet::new();
        for member in self.members_in(types).into_iter().filter(|member| !member.is_implied) {
            labels.insert(member.label.clone());
            labels.extend(self.possible(&member.types));
        }
        labels
    }

    /// Returns the label of every member that one value of this type does spell out, at any depth.
    fn used(&self, types: &[String], entries: &[Entry]) -> BTreeSet<String> {
        let mut labels = BTreeSet::new();
        for member in self.members_in(types) {
            for entry in entries.iter().filter(|entry| member.name.as_ref() == Some(&entry.name)) {
                labels.insert(member.label.clone());
                labels.extend(self.used(&member.types, &entry.inside));
            }
        }
        labels
    }

    /// Returns the label of every field and variant that a project's text lacks.
    fn missing_from(&self, text: &str) -> Vec<String> {
        let root = ["File".to_owned()];
        let entries = parse_value.parse_str(text).unwrap();
        let possible = self.possible(&root);
        assert!(possible.len() > 300, "only {} fields and variants were found", possible.len());
        let used = self.used(&root, &entries);
        possible.into_iter().filter(|label| !used.contains(label)).collect()
    }
}

impl Member {
    fn field(owner: &str, name: Option<String>, field_type: &syn::Type) -> Self {
        let mut types = TypeNames::default();
        types.visit_type(field_type);
        let label = format!("{owner}::{}", name.as_deref().unwrap_or("_"));
        Self { name, label, types: types.0, is_implied: false }
    }
}

impl Visit<'_> for Schema {
    fn visit_item_struct(&mut self, item: &syn::ItemStruct) {
        self.add_fields(&item.ident.to_string(), &item.fields);
        // A type parameter stands for its default, as a tuple of one field would.
        for parameter in item.generics.type_params() {
            let name = parameter.ident.to_string();
            let default = Member::field(&name, None, parameter.default.as_ref().unwrap());
            self.0.insert(name, vec![default]);
        }
    }

    fn visit_item_enum(&mut self, item: &syn::ItemEnum) {
        let mut members = Vec::new();
        for variant in &item.variants {
            let label = format!("{}::{}", item.ident, variant.ident);
            self.add_fields(&label, &variant.fields);
            members.push(Member {
                name: Some(variant.ident.to_string()),
                types: vec![label.clone()],
                label,
                is_implied: variant.attrs.iter().any(|attr| attr.path().is_ident("default")),
            });
        }
        self.0.insert(item.ident.to_string(), members);
    }
}

impl Visit<'_> for TypeNames {
    fn visit_path_segment(&mut self, segment: &syn::PathSegment) {
        self.0.push(segment.ident.to_string());
        visit::visit_path_segment(self, segment);
    }
}

/// Reads one RON value, and returns the outermost fields and variants in it.
///
/// RON is made of Rust's tokens. Its own `Value` cannot serve here, as it forgets a variant's name.
fn parse_value(input: ParseStream) -> syn::Result<Vec<Entry>> {
    if input.peek(Ident) {
        let name = input.parse::<Ident>()?.to_string();
        let is_field = input.parse::<Option<Token![:]>>()?.is_some();
        let has_value = is_field || input.peek(token::Paren);
        let inside = if has_value { parse_value(input)? } else { Vec::new() };
        return Ok(vec![Entry { name, inside }]);
    }
    let content;
    if input.peek(token::Paren) {
        syn::parenthesized!(content in input);
    } else if input.peek(token::Bracket) {
        syn::bracketed!(content in input);
    } else if input.peek(token::Brace) {
        syn::braced!(content in input);
    } else {
        input.parse::<syn::Lit>()?;
        let is_key_of_map = input.parse::<Option<Token![:]>>()?.is_some();
        return if is_key_of_map { parse_value(input) } else { Ok(Vec::new()) };
    }
    let values = content.parse_terminated(parse_value, Token![,])?;
    Ok(values.into_iter().flatten().collect())
}

#[test]
fn it_has_every_field_and_variant_of_the_schema() {
    let missing = Schema::read().missing_from(FROZEN);
    assert!(
        missing.is_empty(),
        "the frozen project lacks {missing:?}; a new field needs a new format"
    );
}

#[test]
fn a_missing_member_is_found_even_where_another_type_has_its_name() {
    let text = FROZEN.replace("engine: Unity", "engine: Godot").replace("channels: 2,", "");
    assert_eq!(Schema::read().missing_from(&text), ["Engine::Unity", "Specification::channels"]);
}
