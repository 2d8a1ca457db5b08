//! The titles of the sheets that Passby writes, and recognises when they come back.

/// The first columns of the full script.
pub const SCRIPT_COLUMNS: [&str; 10] = [
    "scene",
    "wave",
    "speaker",
    "listeners",
    "text",
    "subtitle",
    "direction",
    "audio",
    "language",
    "line",
];

/// The first columns of a cast sheet. Each further column is a tag.
pub const CAST_COLUMNS: [&str; 5] = ["voice", "actor", "gender", "plurality", "performer"];

/// The first columns of a recording script.
pub const RECORDING_COLUMNS: [&str; 8] =
    ["performer", "scene", "speaker", "listeners", "cue", "text", "direction", "file"];

/// The first columns of a coverage report.
pub const COVERAGE_COLUMNS: [&str; 10] =
    ["language", "scene", "line", "speaker", "text", "state", "status", "file", "format", "flags"];

/// The columns of lines that are copied from the window's table.
pub const CLIPBOARD_COLUMNS: [&str; 4] = ["line", "language", "speaker", "text"];
