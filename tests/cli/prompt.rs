//! The prompt of `simulate`, through a pseudo-terminal.

use std::fs::File;
use std::io::{Read, Write};
use std::os::fd::AsFd;
use std::process::Child;

use nix::poll::{PollFd, PollFlags, PollTimeout, poll};

use crate::Desk;

/// It only ends a hang.
const TIMEOUT_MILLISECONDS: u32 = 600_000;
/// The editor turns bracketed paste on when it is ready for a line.
const READY: &[u8] = b"\x1b[?2004h";

struct Terminal {
    keyboard_and_screen: File,
    program: Child,
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = self.program.kill().and_then(|()| self.program.wait());
    }
}

impl Terminal {
    fn open(desk: &Desk, model: &str) -> Self {
        let (pty, mut command) = (nix::pty::openpty(None, None).unwrap(), desk.command(&["simulate", model]));
        let end = || pty.slave.try_clone().unwrap();
        let program = command.env("TERM", "xterm").stdin(end()).stdout(end()).stderr(end()).spawn().unwrap();
        Self { keyboard_and_screen: pty.master.into(), program }
    }

    /// Types the keys, and gives all that is printed up to the next prompt.
    fn answer(&mut self, keys: &str) -> String {
        self.keyboard_and_screen.write_all(keys.as_bytes()).unwrap();
        let (mut printed, mut byte) = (Vec::new(), [0]);
        while !printed.ends_with(READY) {
            let mut screen = [PollFd::new(self.keyboard_and_screen.as_fd(), PollFlags::POLLIN)];
            let is_ready = poll(&mut screen, PollTimeout::try_from(TIMEOUT_MILLISECONDS).unwrap()) == Ok(1);
            let has_read = is_ready && self.keyboard_and_screen.read_exact(&mut byte).is_ok();
            assert!(has_read, "no prompt follows:\n{}", String::from_utf8_lossy(&printed));
            printed.extend(byte);
        }
        String::from_utf8_lossy(&printed).into()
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
    terminal
        .says("", &["can take: Panel.deposit"])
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
    terminal.keyboard_and_screen.write_all(b"quit\r").unwrap();
    assert!(terminal.program.wait().unwrap().success());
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
    terminal
        .says("", &["M in A"])
        .says("go\r", &["1) M in B, x = 1", "2) M in C"])
        .says("7\r", &[])
        .says("2\r", &["M: A -> C", "can take: M.spin"])
        .says("spin\r", &["never becomes quiet", "M: D -> D"])
        .says("show\r", &["M in C"]);
}
