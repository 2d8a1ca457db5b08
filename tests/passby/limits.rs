//! Input past a limit is refused, and in little memory.

use std::io::{Cursor, Read, Write};

use passby::project::Project;

use crate::support::{BINARY, Sandbox, assert_says};

/// The parts of a workbook of one sheet with these rows.
pub fn workbook_parts(rows: &[&[&str]]) -> Vec<(String, Vec<u8>)> {
    let mut workbook = rust_xlsxwriter::Workbook::new();
    workbook
        .add_worksheet()
        .write_row_matrix(0, 0, rows.iter().map(|row| row.iter().copied()))
        .unwrap();
    let mut archive =
        zip::ZipArchive::new(Cursor::new(workbook.save_to_buffer().unwrap())).unwrap();
    let count = archive.len();
    let part = |index| {
        let mut file = archive.by_index(index).unwrap();
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes).unwrap();
        (file.name().unwrap().to_string(), bytes)
    };
    (0..count).map(part).collect()
}

pub fn zipped(parts: &[(String, Vec<u8>)], method: zip::CompressionMethod) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in parts {
        archive
            .start_file(name, zip::write::SimpleFileOptions::default().compression_method(method))
            .unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// With a cap on its memory, where the system has one to set.
#[track_caller]
fn assert_refused(sandbox: &Sandbox, command: &str, reasons: &[&str]) {
    let ran = if cfg!(target_os = "linux") {
        sandbox.write("capped.sh", format!("ulimit -d 100000; exec '{BINARY}' {command}"));
        sandbox.try_tool("sh capped.sh")
    } else {
        sandbox.run(command)
    };
    assert_eq!(ran.status, 1, "{command}: {}", ran.err);
    assert_says(&ran.err, reasons);
}

#[test]
fn a_workbook_that_expands_enormously_is_refused() {
    let sandbox = Sandbox::new();
    let long = "x".repeat(30_000);
    let cells = |cell: &str| {
        format!(
            "<sheetData>{}",
            (1..3000).map(|row| cell.replace('#', &row.to_string())).collect::<String>()
        )
    };
    for filling in [
        " ".repeat(25_000_000) + "<sheetData>",
        cells("<row r=\"#\"><c r=\"A#\" t=\"s\"><v>0</v></c></row>"),
        cells("<row r=\"#\"><c r=\"XFD#\"><v>1</v></c></row>"),
    ] {
        let mut parts = workbook_parts(&[&[&long]]);
        let (_, sheet) = parts.iter_mut().find(|part| part.0.ends_with("sheet1.xml")).unwrap();
        *sheet = String::from_utf8_lossy(sheet).replace("<sheetData>", &filling).into_bytes();
        sandbox.write("bomb.xlsx", zipped(&parts, zip::CompressionMethod::Deflated));
        assert_refused(&sandbox, "diagnose bomb.xlsx", &["bomb.xlsx", "expands beyond the limit"]);
    }
}

#[test]
fn each_limit_is_named() {
    let sandbox = Sandbox::new();
    sandbox.save("p.passby", &Project::default());
    let project = sandbox.read("p.passby");
    for name in ["huge.csv", "huge.wwu", "huge.passby"] {
        std::fs::File::create(sandbox.path(name)).unwrap().set_len(2_000_000_000).unwrap();
    }
    sandbox.write("rows.csv", "t,x,y\n".to_owned() + &"0,0,0\n".repeat(5_000_001));
    sandbox.write("wide.csv", "t,x,y".to_owned() + &",a".repeat(20_000));
    sandbox.write(
        "points.csv",
        (0..10_001).map(|x| format!("{},0\n", f64::from(x) / 5000.0)).collect::<String>(),
    );
    sandbox.write("deep.json", "[".repeat(100_000));
    sandbox.write("tags.wwu", "<WwiseDocument>".to_owned() + &"<a/>".repeat(3_000_001));
    sandbox.write("deep.passby", project.replace("340.0", &"(".repeat(100_000)));
    let emitter = &project
        [project.find("emitters: [").unwrap() + 11..project.rfind("      ],\n    ),").unwrap()];
    sandbox.write("crowd.passby", project.replace(emitter, &emitter.repeat(1025)));
    let wav = std::fs::read(sandbox.tone("long.wav", 440.0, 8000)).unwrap();
    let data = wav.windows(4).position(|name| name == b"data").unwrap() + 4;
    sandbox.write(
        "long.wav",
        [&wav[..data], &4_000_000_000u32.to_le_bytes()[..], &wav[data + 4..]].concat(),
    );
    for (command, reason) in [
        ("diagnose huge.csv", "limit of 500 MB"),
        ("curve import p.passby huge.wwu", "limit of 100 MB"),
        ("check huge.passby", "limit of 1000 MB"),
        ("diagnose rows.csv", "limit of 5000000 rows"),
        ("diagnose wide.csv", "limit of 16384 columns"),
        ("curve import p.passby points.csv", "1 to 10000 points"),
        ("curve import p.passby deep.json", "recursion limit"),
        ("curve import p.passby tags.wwu", "limit of 3000000 tags"),
        ("check deep.passby", "line 4"),
        ("check crowd.passby", "at most 1024 emitters"),
        ("render --sound long.wav --speed 1 --distance 1 -o o.wav", "limit of 172800000 samples"),
        (
            "render p.passby --shot Fly-by --duration 14400 --rate 384000 --peak -1 -o o.wav",
            "at most 4 GB",
        ),
    ] {
        assert_refused(&sandbox, command, &[reason]);
    }
}

#[test]
fn flags_refuse_values_that_make_no_sense() {
    let sandbox = Sandbox::new();
    let positive = [
        "duration",
        "sound-speed",
        "units-per-metre",
        "update-rate",
        "physics-rate",
        "scale",
        "smoothing",
        "rate",
        "variations",
    ];
    let or_zero = ["intensity", "near-radius", "peak-at", "fade-in", "humidity"];
    let zeros = positive.map(|flag| (flag, "0"));
    let others = positive
        .into_iter()
        .chain(or_zero)
        .flat_map(|flag| ["NaN", "inf", "-1"].map(|value| (flag, value)));
    for (flag, value) in others.chain(zeros) {
        let ran = sandbox
            .run(&format!("render --sound tone --speed 9 --distance 9 --{flag}={value} -o o.wav"));
        assert!(ran.status == 2 && ran.err.contains(flag), "--{flag}={value}: {}", ran.err);
    }
}
