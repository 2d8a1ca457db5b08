//! The real binary, on a private X server and a private sound server.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use crate::support::meters::{frequency, rms};
use crate::support::shots::still;
use crate::support::{BINARY, Sandbox, assert_near, assert_says, cents};

/// Ends its process when it is dropped.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

struct Desktop<'a> {
    sandbox: &'a Sandbox,
    display: String,
    _screen: Running,
}

impl<'a> Desktop<'a> {
    fn new(sandbox: &'a Sandbox) -> Self {
        let mut xvfb = Command::new("Xvfb");
        xvfb.args(["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1440x900x24"]);
        // Otherwise it restarts whenever xdotool leaves, and may turn the program away meanwhile.
        xvfb.arg("-noreset");
        let mut screen = xvfb
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .expect("scripts/test installs Xvfb");
        let number = BufReader::new(screen.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        sandbox.write("alsa.conf", "pcm.!default { type pulse }");
        Self { sandbox, display: format!(":{number}"), _screen: Running(screen) }
    }

    fn command(&self, program: &str, arguments: &[&str]) -> Command {
        let mut command = Command::new(program);
        let home = self.sandbox.path("");
        command
            .args(arguments)
            .current_dir(&home)
            .stderr(Stdio::null())
            .env_remove("WAYLAND_DISPLAY");
        command.envs(
            ["HOME", "XDG_RUNTIME_DIR", "XDG_DATA_HOME", "XDG_CONFIG_HOME"]
                .map(|name| (name, &home)),
        );
        command.env("DISPLAY", &self.display).env("ALSA_CONFIG_PATH", home.join("alsa.conf"));
        command.env("PULSE_SERVER", format!("unix:{}", home.join("pulse.sock").display()));
        command
    }

    /// What a program prints, as soon as it succeeds.
    fn ask(&self, program: &str, arguments: &[&str]) -> String {
        wait_for(program, || {
            let output = self.command(program, arguments).output().unwrap();
            output
                .status
                .success()
                .then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
        })
    }

    /// A sound server with a null sink, and a recorder on it.
    fn start_sound(&self) -> [Running; 2] {
        let socket = format!(
            "module-native-protocol-unix socket={} auth-anonymous=1",
            self.sandbox.path("pulse.sock").display()
        );
        let sink =
            "module-null-sink sink_name=out rate=48000 format=float32le channels=2 norewinds=1";
        let flags = [
            "-n",
            "--daemonize=no",
            "--exit-idle-time=-1",
            "--realtime=no",
            "--high-priority=no",
            "--use-pid-file=no",
        ];
        let server = Running(
            self.command("pulseaudio", &flags).args(["-L", &socket, "-L", sink]).spawn().unwrap(),
        );
        self.ask("pactl", &["info"]);
        let flags = [
            "-d",
            "out.monitor",
            "--latency-msec=20",
            "--format=float32le",
            "--rate=48000",
            "--channels=2",
        ];
        let recording = File::create(self.sandbox.path("heard.f32")).unwrap();
        [Running(self.command("parec", &flags).stdout(recording).spawn().unwrap()), server]
    }

    fn open(&self, project: &str) -> Running {
        let app = Running(self.command(BINARY, &[&format!("{project}.passby")]).spawn().unwrap());
        let window = self.ask(
            "xdotool",
            &["search", "--onlyvisible", "--name", &format!("^{project} .* Passby$")],
        );
        self.ask("xdotool", &["windowfocus", "--sync", &window]);
        app
    }

    /// The pitch against 1 kHz and the balance of each 20 ms in which there was an unbroken sound.
    /// A busy machine drops out, which takes time but not sound from the recording.
    fn heard(&self) -> Vec<(f64, f64)> {
        let bytes = std::fs::read(self.sandbox.path("heard.f32")).unwrap();
        let samples: Vec<f64> =
            bytes.as_chunks().0.iter().map(|&sample| f32::from_le_bytes(sample).into()).collect();
        let measure = |window: &[f64]| {
            let [left, right] =
                [0, 1].map(|side| window.iter().skip(side).step_by(2).copied().collect::<Vec<_>>());
            let sum: Vec<f64> = left.iter().zip(&right).map(|(left, right)| left + right).collect();
            let unbroken = sum.windows(2).all(|pair| pair != [0.0; 2]);
            unbroken.then(|| (cents(frequency(&sum, 48e3) / 1000.0), rms(&right) - rms(&left)))
        };
        samples.chunks_exact(1920).filter_map(measure).collect()
    }
}

fn wait_for<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + Duration::from_secs(120);
    loop {
        if let Some(result) = attempt() {
            return result;
        }
        assert!(Instant::now() < deadline, "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(200));
    }
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

#[test]
fn space_plays_a_pass_whose_pitch_falls() {
    let sandbox = Sandbox::new();
    let fly_by = passby::motion::ParametricPath::fly_by(34.0, 5.0, passby::units::Seconds(3.0));
    sandbox.save(
        "pass.passby",
        &sandbox.project(passby::project::Motion::Path(fly_by), still(0.0, 0.0), 6.0),
    );
    let desktop = Desktop::new(&sandbox);
    let _sound = desktop.start_sound();
    let _app = desktop.open("pass");
    assert_eq!(desktop.heard(), []);
    desktop.ask("xdotool", &["key", "space"]);

    let heard = wait_for("the pass", || {
        Some(desktop.heard())
            .filter(|heard| heard.iter().filter(|block| block.0 < -150.0).count() > 90)
    });
    let turn = heard.windows(5).position(|run| run.iter().all(|block| block.0 < 0.0)).unwrap();
    let coming = &heard[..turn];
    let going = &heard[turn..turn + 90];
    assert_near(median(coming.iter().map(|block| block.0).collect()), 182.4, 3.0);
    assert_near(median(going.iter().map(|block| block.0).collect()), -165.0, 4.0);
    assert!(median(coming.iter().map(|block| block.1).collect()) < 0.0, "it comes from the left");
    assert!(median(going.iter().map(|block| block.1).collect()) > 0.0, "it goes to the right");
}

#[test]
fn without_opengl_the_error_says_what_to_install() {
    let sandbox = Sandbox::new();
    // These empty files are found before the system's libraries, and cannot be loaded.
    for library in ["libGL.so", "libGL.so.1", "libEGL.so", "libEGL.so.1"] {
        sandbox.write(library, "");
    }
    let desktop = Desktop::new(&sandbox);
    let mut command = desktop.command(BINARY, &[]);
    command.env("LD_LIBRARY_PATH", sandbox.path("")).stderr(Stdio::piped());
    let output = command.output().unwrap();
    let error = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(1));
    assert!(error.contains("no OpenGL driver works") && error.contains("libgl1"), "{error}");
}

#[test]
fn playback_waits_for_a_device_and_resumes_after_losing_it() {
    let sandbox = Sandbox::new();
    sandbox.save("tone.passby", &sandbox.project(still(0.0, 5.0), still(0.0, 0.0), 60.0));
    let desktop = Desktop::new(&sandbox);
    let mut app = desktop.open("tone");
    desktop.ask("xdotool", &["key", "space"]);
    for _ in 0..2 {
        let _sound = desktop.start_sound();
        let heard = wait_for("the tone", || Some(desktop.heard()).filter(|heard| heard.len() > 25));
        assert_near(median(heard.iter().map(|block| block.0).collect()), 0.0, 1.0);
    }
    assert!(app.0.try_wait().unwrap().is_none());
    let log = sandbox.read("passby/passby.log");
    assert_says(&log, &["has started", "cannot be opened", "device has gone"]);
}
