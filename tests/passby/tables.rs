//! The table reader and the number fields, on what people really save and type.

use passby::units::Unit;

use crate::support::{Sandbox, assert_near, assert_says};

const RENDER: &str =
    "render --sound tone --emitter-path log.csv --dry -o out.wav --trace trace.csv";
const CLEAN: &str = "t,x,y,z\n0,-1200.5,10,1\n0.5,-1190,10,1\n1,-1170.25,12,1\n";

/// Renders a shot along `log`, and returns the trace of its pitch.
fn trace(log: impl AsRef<[u8]>) -> String {
    let sandbox = Sandbox::new();
    sandbox.write("log.csv", log);
    sandbox.ok(RENDER);
    sandbox.read("trace.csv")
}

#[test]
fn every_spelling_of_a_log_gives_the_same_trace() {
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>();
    let european = CLEAN.replace(',', ";").replace('.', ",");
    let clean = trace(CLEAN);
    for log in [
        format!("\u{feff}{CLEAN}").into_bytes(),
        CLEAN.replace('\n', "\r\n").into_bytes(),
        CLEAN.replace('\n', "\r").into_bytes(),
        CLEAN.replace('\n', ",,\n\n").into_bytes(),
        CLEAN.replace(',', " , ").into_bytes(),
        utf16(&format!("\u{feff}{}", CLEAN.replace(',', "\t"))),
        utf16(CLEAN),
        format!("sep=;\n{european}").into_bytes(),
        european.replace("-1200", "-1.200").into_bytes(),
        CLEAN.replace("-1200.5", "\"-1,200.5\"").into_bytes(),
        format!("Rocket, take 2\n\n{}", CLEAN.replace("t,x,y,z", "Time (s),X,Pos Y,Z [m]"))
            .into_bytes(),
        b"z,note,y,x,t [ms]\n1,d\xe9j\xe0,10,-1200.5,7000\n1,,12,-1170.25,8000\n1,,10,-1190,7500\n"
            .to_vec(),
    ] {
        assert_eq!(trace(&log), clean, "{}", String::from_utf8_lossy(&log));
    }
}

#[test]
fn a_workbook_is_a_table_too() {
    let mut workbook = rust_xlsxwriter::Workbook::new();
    let sheet = workbook.add_worksheet();
    sheet.write_row(2, 1, ["t", "x", "y", "z"]).unwrap();
    sheet
        .write_row_matrix(
            3,
            1,
            [[0.0, -1200.5, 10.0, 1.0], [0.5, -1190.0, 10.0, 1.0], [1.0, -1170.25, 12.0, 1.0]],
        )
        .unwrap();
    assert_eq!(trace(workbook.save_to_buffer().unwrap()), trace(CLEAN));
}

#[test]
fn one_log_can_hold_both_parties() {
    let both = trace("t,emitter_x,emitter_y,listener_x,listener_y\n0,0,500,0,0\n1,0,470,0,10\n");
    assert_eq!(both.lines().nth(1), Some("0,1,500,1.12903226,210.104"));
}

#[test]
fn a_bad_log_is_refused_with_its_row_and_column() {
    for (log, reasons) in [
        (
            "t,x,y\n0,1,2\n1,abc,2\n",
            &["log.csv, row 3, column \"x\"", "\"abc\" is not a number"][..],
        ),
        ("t,x,y\n0,1,2\n\n1,NaN,2\n", &["row 4, column \"x\""]),
        ("t,x,y\n0,1,2\n1,3\n", &["row 3, column \"y\"", "empty"]),
        ("t,x,y\n0,1,2\n1,5,3,4\n", &["row 3", "4 cells"]),
        ("t,x,y\n0,\"1,200\",2\n", &["row 2", "could be 1200 or 1.2"]),
        ("t,x,y\n0,\"1,2\n1,3,4\n", &["row 2", "quotation mark"]),
        ("t,x,x,y\n0,1,2,3\n", &["two columns are named \"x\""]),
        ("t (frames),x,y\n0,1,2\n", &["frames"]),
        ("0,1,2\n1,2,3\n", &["log.csv", "needs a header"]),
        ("t,id,x,y\n0,car,0,9\n0.1,bike,5,0\n", &["row 3", "both \"car\" and \"bike\""]),
        ("t,x,y\n", &["no rows"]),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("log.csv", log);
        sandbox.refused(RENDER, reasons);
    }
}

#[test]
fn a_repeated_timestamp_is_dropped_and_reported() {
    let sandbox = Sandbox::new();
    sandbox.write("log.csv", "t,x,y\n1.000,5,0\n1.000,5,0\n1.016,5,0\n");
    assert_says(&sandbox.ok(RENDER).err, &["warning", "repeated timestamp", "row 3"]);
}

#[test]
fn a_header_in_other_units_than_the_projects_is_a_warning() {
    let sandbox = Sandbox::new();
    sandbox.write("log.csv", "t,x (cm),y (cm)\n0,0,900\n1,0,600\n");
    assert_says(&sandbox.ok(RENDER).err, &["log.csv", "100 units per metre"]);
    assert_eq!(sandbox.ok(&format!("{RENDER} --units-per-metre 100")).err, "");
}

#[test]
fn fields_take_units_commas_and_sums() {
    for (unit, text, wanted) in [
        (Unit::NONE, "1,5", 1.5),
        (Unit::NONE, "1 / 0.0381", 26.246_719),
        (Unit::CENTS, "7 st", 700.0),
        (Unit::CENTS, "−1 oct + 2*25", -1150.0),
        (Unit::METRES_PER_SECOND, "216 km/h", 60.0),
        (Unit::METRES_PER_SECOND.subdivided("cm/s", 100.0), "216km/h / 2", 3000.0),
        (Unit::SECONDS, "250 ms", 0.25),
        (Unit::HERTZ, "30 fps", 30.0),
    ] {
        assert_near(unit.parse(text).unwrap(), wanted, 1e-6);
    }
    for text in ["", "nan", "inf", "1/0", "7 km/h", "1 2", "1,2,3", "5 +"] {
        assert_eq!(Unit::CENTS.parse(text), None, "{text}");
    }
}

#[test]
fn every_encoding_gives_the_same_text_and_a_guess_is_shown() {
    use encoding_rs::{GBK, SHIFT_JIS, WINDOWS_1252};
    let danish = "Blåbær, déjà";
    let chinese = "站住！你是什么人？";
    let japanese = "止まれ！そこにいるのは誰だ？";
    let sheet =
        |text: &str| format!("line\tspeaker\ttext\taudio\r\na\tGuard\t{text}\tvo\\a.wav\r\n");
    let utf16 = |bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{}", sheet(danish)).encode_utf16().flat_map(bytes).collect()
    };
    let cases: [(&str, Vec<u8>, &str); 7] = [
        (danish, sheet(danish).into(), ""),
        (danish, format!("\u{feff}{}", sheet(danish)).into(), ""),
        (danish, utf16(u16::to_le_bytes), ""),
        (danish, utf16(u16::to_be_bytes), ""),
        (danish, WINDOWS_1252.encode(&sheet(danish)).0.into(), "windows-1252"),
        (chinese, GBK.encode(&sheet(chinese)).0.into(), "GBK"),
        (japanese, SHIFT_JIS.encode(&sheet(japanese)).0.into(), "Shift_JIS"),
    ];
    for (text, bytes, guess) in cases {
        let sandbox = Sandbox::new();
        sandbox.ok("new p.passby");
        let take = sandbox.tone("vo/a.wav", 440.0, 8000);
        sandbox.write("sheet.txt", bytes);
        let said = sandbox.ok("dialogue import p.passby sheet.txt").err;
        assert!(said.contains(guess) && said.contains("read as") != guess.is_empty(), "{said}");
        let line = sandbox.line("a");
        assert_eq!(line.version("en").text, text);
        assert_eq!(line.version("en").take().unwrap().file, take);
    }
}
