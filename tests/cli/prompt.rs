//! The prompt of `simulate`, through a pseudo-terminal.

use rexpect::session::{PtySession, spawn_command};

use crate::Desk;

/// It only ends a hang.
const TIMEOUT_MILLISECONDS: u64 = 600_000;

struct Terminal(PtySession);

impl Terminal {
    fn open(desk: &Desk, model: &str) -> Self {
        let mut command = desk.command(&["simulate", model]);
        command.env("TERM", "xterm");
        Self(spawn_command(command, Some(TIMEOUT_MILLISECONDS)).unwrap())
    }

    /// Types the keys at the next prompt, and gives all that is printed up to the one after it.
    fn answer(&mut self, keys: &str) -> String {
        self.0.send(keys).unwrap();
        self.0.flush().unwrap();
        self.0.exp_string("\n").unwrap();
        self.read()
    }

    /// The editor turns bracketed paste on when it is ready for a line.
    fn read(&mut self) -> String {
        self.0.exp_string("\x1b[?2004h").unwrap()
    }

    #[track_caller]
    fn says(&mut self, keys: &str, phrases: &[&str]) -> &mut Self {
        let printed = self.answer(keys);
        phrases.iter().for_each(|phrase| assert!(printed.contains(phrase), "`{phrase}` is not in:\n{printed}"));
        self
    }
}

#[test]
fn it_completes_recalls_steps_back_and_saves() {
    let desk = Desk::with_locker();
    let mut terminal = Terminal::open(&desk, "locker.puml");
    assert!(terminal.read().contains("can take: Panel.deposit"));
    terminal
        .says("dep\t\r", &["Panel: Empty -> Holding", "can take: Panel.enter(code)"])
        .says("Panel.e\t3)\r", &["tries = 1"])
        .says("\x1b[A\r", &["tries = 2"])
        .says("back\r", &["tries = 1"])
        .says("Panel.entre\r", &["not done", "did you mean `Panel.enter`?"])
        .says("until Latch in Releas\ted\r", &["Panel.enter(7)", "timer is due in 30 s"])
        .says("wait 29\r", &["timer is due in 1 s"])
        .says("expect Panel in Empty\r", &["does not hold"])
        .says("expect Panel in Releasing\r", &["It holds"])
        .says("save locker.puml\r", &["this is an input"])
        .says("save run.html\r", &["wrote run.html"])
        .says("save run.script\r", &["wrote run.script"]);
    terminal.0.send_control('d').unwrap();
    terminal.0.exp_eof().unwrap();
    assert!(
        desk.read("run.script")
            .contains("Panel.deposit\nPanel.enter(3)\nPanel.enter(7)\nwait 29 s\nexpect Panel in Releasing\n")
    );
    assert!(desk.read("run.html").contains("The simulated run"));
    desk.run(&["simulate", "locker.puml", "--script", "run.script"]).says(0, &[]);
}

#[test]
fn it_asks_at_a_choice_and_survives_an_endless_burst() {
    let desk = Desk::new();
    let machine =
        "[*] --> A | A --> B : go [it rains] / x = 1 | A --> C : go [not it rains] | C --> D : spin | D --> D";
    let mut terminal = Terminal::open(desk.write_diagrams("m.puml", &[("M", machine)]), "m.puml");
    terminal.read();
    terminal
        .says("go\r", &["1) M in B, x = 1", "2) M in C"])
        .says("7\r", &[])
        .says("2\r", &["M: A -> C", "can take: M.spin"])
        .says("spin\r", &["never becomes quiet", "M: D -> D"])
        .says("show\r", &["M in C"]);
}
