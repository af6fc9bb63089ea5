//! Measures the program against other programs, and against itself on smaller models. See `docs/performance.md`.

mod models;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use clap::Parser;
use itertools::Itertools;

const UMLCHECK: &str = env!("CARGO_BIN_EXE_umlcheck");
const SEVEN_PROPERTIES: [&str; 7] = [
    "within-bounds",
    "deadlock-free",
    "EF Receiver in Delivering",
    "EF Sender.bit == 2",
    "AG (Sender.bit >= 0 && Sender.bit <= 1)",
    "Receiver in Delivering --> Receiver in Listening",
    "Sender in Waiting --> Sender in Ready",
];

/// What `builtin` is asked, its exit status, and the most that it should take, in times of `pan` on six philosophers.
const SEARCHES: [(&str, &[&str], i32, f64); 11] = [
    ("philosophers-6.xmi", &["-p", "deadlock-free"], 0, 0.1),
    ("philosophers-50.xmi", &["-p", "deadlock-free"], 0, 1.0),
    ("philosophers-50-stuck.xmi", &["-p", "deadlock-free"], 1, 2.0),
    ("philosophers-6.xmi", &["--fair", "-p", "p0 in WantsSecond --> p0 in Eating"], 0, 2.0),
    ("unrelated-40.xmi", &["-p", "all-reachable"], 0, 0.05),
    ("digital-clock.xmi", &["-p", "deadlock-free"], 0, 0.1),
    ("four-trains.uml", &["-p", "deadlock-free"], 0, 0.15),
    ("gate-fine-observer.uml", &["-p", "AG (t1 in Crossing -> g in Closed)"], 0, 1.0),
    ("pipeline-30.xmi", &["-p", "deadlock-free"], 0, 1.0),
    ("bus-10.xmi", &["-p", "deadlock-free"], 0, 1.0),
    ("token-ring-30.xmi", &["-p", "deadlock-free"], 0, 1.0),
];

#[derive(Parser)]
struct Arguments {
    /// XMI files to translate against xmllint
    #[arg(long, default_value = "xmi-samples")]
    xmi: PathBuf,
    /// Models to use in place of the generated ones of the same names
    #[arg(long)]
    models: Option<PathBuf>,
    /// The philosophers in Promela, written directly
    #[arg(long, default_value = "benches/ratios/philosophers.pml")]
    baseline: PathBuf,
    /// A model to check with Spin
    #[arg(long, default_value = "xmi-samples/alternating-bit.xml")]
    check: PathBuf,
    /// Its properties
    #[arg(short, default_values = SEVEN_PROPERTIES)]
    properties: Vec<String>,
    /// Measure only `builtin` against `pan`
    #[arg(long)]
    searches: bool,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

/// The folder that commands run in.
struct Bench(tempfile::TempDir);

impl Bench {
    /// A violation, status 1, is a result like any other.
    fn run(&self, words: &[&str]) -> String {
        let done = Command::new(words[0]).args(&words[1..]).current_dir(&self.0).stdin(Stdio::null()).output().unwrap();
        assert!(matches!(done.status.code(), Some(0 | 1)), "{words:?}: {}", String::from_utf8_lossy(&done.stderr));
        String::from_utf8_lossy(&done.stdout).into()
    }

    /// The commands take turns, so that a change in the machine's load meets both. Each starts with no outputs.
    fn median_seconds<const N: usize>(&self, rounds: usize, commands: [&[&str]; N]) -> [f64; N] {
        let time = |words| {
            let _ = std::fs::remove_dir_all(self.0.path().join("out"));
            let start = Instant::now();
            self.run(words);
            start.elapsed().as_secs_f64()
        };
        let times = (0..rounds).map(|_| commands.map(time)).collect_vec();
        std::array::from_fn(|side| {
            times.iter().map(|pair| pair[side]).sorted_by(f64::total_cmp).collect_vec()[rounds / 2]
        })
    }

    /// Peak memory and the size of the outputs, in megabytes.
    fn sizes(&self, words: &[&str]) -> [f64; 2] {
        self.run(&[&["/usr/bin/time", "--quiet", "--format=%M", "--output=memory"], words, &["-o", "sized"]].concat());
        let memory: f64 = std::fs::read_to_string(self.0.path().join("memory")).unwrap().trim().parse().unwrap();
        let outputs = self.0.path().join("sized");
        let bytes: u64 = outputs.read_dir().unwrap().map(|file| file.unwrap().metadata().unwrap().len()).sum();
        std::fs::remove_dir_all(outputs).unwrap();
        [memory / 1e3, bytes as f64 / 1e6]
    }

    fn against_xmllint(&self, folder: &Path) {
        let files = folder.read_dir().unwrap().map(|file| whole(&file.unwrap().path()));
        let files =
            files.filter(|file| [".xml", ".xmi", ".uml"].iter().any(|ending| file.ends_with(ending))).collect_vec();
        let on_files =
            |command: [&'static str; 2]| command.into_iter().chain(files.iter().map(String::as_str)).collect_vec();
        let seconds = self.median_seconds(101, [&on_files([UMLCHECK, "translate"]), &on_files(["xmllint", "--noout"])]);
        row("translate / xmllint", seconds.map(|one| one * 1e3), "ms", 2.0);
    }

    fn growth(&self) {
        for [large, small] in [
            ["regions-1000.xmi", "regions-100.xmi"],
            ["messages-3000.drawio", "messages-300.drawio"],
            ["use-cases-301.md", "use-cases-31.md"],
            ["ring-100000.mpr", "ring-10000.mpr"],
        ] {
            let times = |command| {
                let seconds = self.median_seconds(5, [&[UMLCHECK, command, large], &[UMLCHECK, command, small]]);
                row(&format!("{large} / {small}: {command}"), seconds.map(|one| one * 1e3), "ms", 15.0);
            };
            times("translate");
            let [many, few] = [large, small].map(|file| self.sizes(&[UMLCHECK, "translate", file]));
            row("  peak memory", [many[0], few[0]], "MB", 15.0);
            row("  output", [many[1], few[1]], "MB", 15.0);
            match large.rsplit('.').next() {
                Some("md") => times("check"),
                Some("mpr") => times("races"),
                _ => {}
            }
        }
    }

    fn against_direct_promela(&self, baseline: &Path) {
        self.run(&[UMLCHECK, "translate", "philosophers-6.xmi", "--to", "promela", "-p", "deadlock-free", "-o", "."]);
        std::fs::copy(baseline, self.0.path().join("direct.pml")).unwrap();
        for (pan, arguments) in [("ours", &["philosophers-6.pml"][..]), ("direct", &["-DN=6", "direct.pml"])] {
            self.run(&[&["spin", "-a"], arguments].concat());
            self.run(&["gcc", "-O2", "-DSAFETY", "-o", pan, "pan.c"]);
        }
        let searches = ["./ours", "./direct"].map(|pan| ["env", pan, "-m10000000"]);
        let [ours, direct] = searches.map(|search| {
            let output = self.run(&search);
            assert!(output.contains("errors: 0") && !output.contains("too small"), "{output}");
            output.lines().find_map(|line| line.strip_suffix("states, stored")?.trim().parse::<i64>().ok()).unwrap()
        });
        println!("{:<56} {ours} / {direct}, a difference of {} (at most 2)", "philosophers: states", ours - direct);
        row("philosophers: pan", self.median_seconds(7, [&searches[0], &searches[1]]).map(|one| one * 1e3), "ms", 1.25);
    }

    fn searches_against_pan(&self, baseline: &Path) {
        std::fs::copy(baseline, self.0.path().join("direct.pml")).unwrap();
        self.run(&["spin", "-a", "-DN=6", "direct.pml"]);
        self.run(&["gcc", "-O2", "-DSAFETY", "-DNOCLAIM", "-o", "pan", "pan.c"]);
        let pan = self.median_seconds(3, [&["env", "./pan", "-m10000000"]])[0];
        for (file, asked, status, most) in SEARCHES {
            let search = [&[UMLCHECK, "check", file, "--with", "builtin"], asked].concat();
            let measured = self
                .run(&[&["/usr/bin/time", "--quiet", "--format=%x %M", "--output=/dev/stdout"], &search[..]].concat());
            let (own_status, kilobytes) = measured.lines().last().unwrap().split_once(' ').unwrap();
            assert_eq!(own_status, status.to_string(), "{measured}");
            let megabytes = kilobytes.parse::<u32>().unwrap() / 1000;
            let what = format!("{file}{}, in {megabytes} MB / pan", if asked[0] == "--fair" { " --fair" } else { "" });
            row(&what, [self.median_seconds(3, [&search])[0] * 1e3, pan * 1e3], "ms", most);
        }
    }

    fn against_one_spin_run(&self, model: &Path, properties: &[String]) {
        let (path, asked) = (whole(model), properties.iter().flat_map(|property| ["-p", property]).collect_vec());
        self.run(&[&[UMLCHECK, "translate", &path, "--to", "promela", "-o", "."], &asked[..]].concat());
        let promela = model.with_extension("pml");
        let once = [
            "sh",
            "-c",
            r#"spin -a "$0" && gcc -O0 -o pan pan.c && ./pan"#,
            promela.file_name().unwrap().to_str().unwrap(),
        ];
        let seconds =
            self.median_seconds(7, [&[&[UMLCHECK, "check", &path, "--with", "spin"], &asked[..]].concat(), &once]);
        row(&format!("{} properties / one run of Spin", properties.len()), seconds.map(|one| one * 1e3), "ms", 3.0);
    }
}

fn whole(path: &Path) -> String {
    path.canonicalize().unwrap().to_string_lossy().into()
}

fn row(what: &str, [ours, reference]: [f64; 2], unit: &str, most: f64) {
    let (ratio, figures) = (ours / reference, format!("{ours:.1} / {reference:.1} {unit}"));
    println!("{what:<56} {figures:<22} {ratio:>5.2} (at most {most}){}", if ratio > most { "  missed" } else { "" });
}

fn main() {
    let (arguments, bench) = (Arguments::parse(), Bench(tempfile::tempdir().unwrap()));
    for (name, text) in models::all() {
        let given = arguments.models.as_ref().and_then(|folder| std::fs::read(folder.join(&name)).ok());
        std::fs::write(bench.0.path().join(name), given.unwrap_or(text.into_bytes())).unwrap();
    }
    bench.searches_against_pan(&arguments.baseline);
    if arguments.searches {
        return;
    }
    bench.against_xmllint(&arguments.xmi);
    bench.against_direct_promela(&arguments.baseline);
    bench.against_one_spin_run(&arguments.check, &arguments.properties);
    bench.growth();
}
