//! Scenarios against machines.

use crate::Desk;

const TILL: &str = "[*] --> Idle | Idle --> Asking : pay(n) / Bank.ask(n) | Asking --> Idle : ok / print(1) | \
    Asking --> Idle : no / beep | Idle --> Idle : close / Bank.tick(); Bank.tick(); Bank.bye()";
const BANK: &str = "[*] --> Open | Open --> Open : ask(n) [n < 3] / Till.ok() | Open --> Open : ask(n) [n >= 3] / Till.no() | \
    Open --> Open : tick | Open --> Shut : bye | Shut --> Shut : ask(n) / Till.no()";

fn shop() -> Desk {
    let desk = Desk::new();
    desk.write_diagrams("shop.puml", &[("Till", TILL), ("Bank", BANK)]);
    desk.write("shop.umlcheck.toml", "format = 1\nint-range = \"0..4\"\n");
    desk
}

fn playable(desk: &Desk, lines: &str, options: &[&str]) -> Vec<String> {
    desk.write_diagrams("s.puml", &[("s", lines)]);
    desk.verdicts(&[&["s.puml", "--against", "shop.puml"], options].concat()).into_iter().skip(1).step_by(2).collect()
}

#[test]
fn each_fragment_has_its_meaning() {
    let desk = shop();
    for (verdict, lines) in [
        ("holds", "User -> Till : pay(2) | Till -> Bank : ask(2) | Bank -> Till : ok | Till -> User : print(1)"),
        ("violated", "User -> Till : pay(2) | Till -> Bank : ask(1)"),
        ("violated", "User -> Till : pay(n: 2) | Till -> Bank : ask(0x1)"),
        ("violated", "Bank -> Till : ok | Till -> User : print(2)"),
        ("holds", "User -> Till : pay(900) | Bank -> Till : no | Till -> Till : beep"),
        ("holds", "User -> Till : pay | alt | Bank -> Till : ok | else | Bank -> Till : no | end"),
        ("violated", "User -> Till : pay(4) | alt | Bank -> Till : ok | else | Bank -> Till : no | end"),
        ("violated", "User -> Till : pay(4) | Till -> Bank : ask | opt | Till -> Bank : ask | end | Bank -> Till : no"),
        ("holds", "User -> Till : close | loop | Till -> Bank : tick | end | Till -> Bank : bye"),
        ("violated", "User -> Till : close | loop 3 times | Till -> Bank : tick | end | Till -> Bank : bye"),
        ("violated", "User -> Till : close | Till -> Bank : bye | Till -> Bank : tick | Till -> Bank : tick"),
        (
            "holds",
            "User -> Till : close | par | Till -> Bank : bye | else | Till -> Bank : tick | Till -> Bank : tick | end",
        ),
        ("holds", "User -> Till : pay | break | Bank -> Till : no | end | Bank -> Till : ok"),
        ("violated", "User -> Till : pay(4) | break | Bank -> Till : no | end | Bank -> Till : ok"),
        ("holds", "User -> Till : pay(4) | group neg | Bank -> Till : ok | end | Bank -> Till : no"),
        ("violated", "User -> Till : pay(2) | group neg | Bank -> Till : ok | end | Bank -> Till : no"),
        ("holds", "User -> Till : pay(4) | group assert | Bank -> Till : no | end | Till -> User : beep"),
        ("violated", "User -> Till : pay(2) | group assert | Bank -> Till : ok | end"),
        ("holds", "User -> Till : pay | group assert | alt | Bank -> Till : ok | else | Bank -> Till : no | end | end"),
        ("violated", "Bank -> Till : ok | group assert | User -> Till : close | end"),
        ("violated", "Bank -> Till : pay"),
        ("holds", "User -> Till : pay | Till --> User : receipt | Till -> User : smile"),
    ] {
        assert_eq!(playable(&desk, lines, &["--with", "builtin"]), [verdict], "{lines}");
    }
}

#[test]
fn spin_and_nusmv_judge_the_monitor_alike() {
    let (desk, with) = (shop(), ["--with", "builtin,spin,nusmv", "--timeout", "1200"]);
    let asserted =
        "User -> Till : pay(4) | group neg | Bank -> Till : ok | end | group assert | Bank -> Till : no | end";
    assert_eq!(playable(&desk, asserted, &with), ["holds"; 3]);
    assert_eq!(playable(&desk, &asserted.replace('4', "2"), &with), ["violated"; 3]);
}

#[test]
fn a_stretch_begins_anywhere_unless_it_must_begin_with_the_run() {
    let lines = "User -> Till : pay(1) | Bank -> Till : no | User -> Till : close";
    assert_eq!(
        [&[][..], &["--from-start"]].map(|options| playable(&shop(), lines, options)),
        [["holds"], ["violated"]]
    );
}

#[test]
fn it_tells_what_happens_in_place_of_the_message() {
    let desk = shop();
    desk.write_diagrams("s.puml", &[("s", "User -> Till : pay(4) | Till -> Bank : ask | Bank -> Till : ok")]);
    desk.run(&["check", "s.puml", "--against", "shop.puml"]).says(
        1,
        &["message 3 `ok` cannot follow  (s.puml:4)", "in its place, Bank fires Open -> Open on ask(n) [n >= 3]"],
    );
}

#[test]
fn names_are_matched_told_and_mapped() {
    let desk = shop();
    desk.write_diagrams("s.puml", &[("s", "Clerk -> \"t : till\" : take money | \"t : till\" -> Bnak : ask")]);
    let check = || desk.run(&["check", "s.puml", "--against", "shop.puml"]);
    check().says(
        1,
        &["`t : till` is the object Till, the only one of that class", "did you mean `Bank`?", "no event `take money`"],
    );
    desk.write("s.umlcheck.toml", "format = 1\n[lifelines]\nBnak = \"Bank\"\n[events]\n\"take money\" = \"pay(2)\"\n");
    check().says(0, &["`Bnak` is the object Bank, by the settings", "sent pay(2)"]);
    desk.write(
        "shop.umlcheck.toml",
        "format = 1\n[objects]\na.class = \"Till\"\nb.class = \"Till\"\nBank.class = \"Bank\"\n",
    );
    check().says(2, &["s.puml:2: `t : till` fits the objects `a` and `b`"]);
    desk.write_diagrams("s.puml", &[("s", "Ann -> Bob : hello")]);
    check().says(2, &["this asks nothing of shop.puml"]);
}

#[test]
fn the_sample_disagrees_until_it_is_mended() {
    let desk = Desk::with_locker();
    desk.run(&["check", "locker.puml"]).says(0, &[]);
    let check = || desk.run(&["check", ".", "--against", "locker.puml", "--report", "runs.html"]);
    check().says(
        1,
        &["message 5 `enter(7)` cannot follow", "Panel waits in Empty for deposit", "step UC1/4a1 cannot follow"],
    );
    desk.write("locker.puml", desk.read("locker.puml").replace("Empty : expired", "Holding : expired"));
    check().says(0, &["exercise 9 of 11 transitions", "Blocked -> Holding on unblock", "Panel does notifyCarrier"]);
    desk.write("use-cases.txt", desk.read("use-cases.txt").replace("Latch.pull", "Latch.pul"));
    check().says(2, &["use-cases.txt:6", "did you mean `pull`?"]);
}

#[test]
fn translate_and_witness_take_the_monitor() {
    let desk = Desk::with_locker();
    desk.run(&["translate", "pickup.drawio", "--against", "locker.puml"]).says(0, &[]);
    for ending in ["pml", "smv", "uppaal.xml", "il"] {
        let text = desk.read(&format!("out/pickup.{ending}"));
        assert!(text.contains("scenario_progress") && text.contains("playable"), "{ending}");
    }
    let models = desk.json(&["witness", "pickup.drawio", "--against", "locker.puml", "--mode", "shortest"]);
    assert_eq!(
        (&models[0]["kind"], &models[0]["witnesses"][0]["statistics"]["steps"]),
        (&"sequence".into(), &6.into())
    );
    desk.run(&["witness", "pickup.drawio", "--against", "locker.puml", "-p", "EF (played && Panel.tries > 0)"])
        .says(1, &[]);
}

#[test]
fn each_chart_of_a_high_level_chart_must_be_playable() {
    let desk = shop();
    let chart = |name: &str, from: &str, to: &str, label: &str| {
        format!(
            "msc {name};\n{from}: instance;\nout {label},1 to {to};\nendinstance;\n{to}: instance;\nin {label},1 from {from};\nendinstance;\nendmsc;\n"
        )
    };
    let graph = "mscdocument d;\nmsc Main;\ninitial connect L0;\nL0: reference Ask connect L1, L2;\n\
        L1: reference Yes connect L0, L3;\nL2: reference No connect L3;\nL3: final;\nendmsc;\n";
    for (refusal, status) in [("no", 0), ("never", 1)] {
        let charts = [
            chart("Ask", "Till", "Bank", "ask"),
            chart("Yes", "Bank", "Till", "ok"),
            chart("No", "Bank", "Till", refusal),
        ];
        desk.write("s.mpr", graph.to_string() + &charts.concat())
            .run(&["check", "s.mpr", "--against", "shop.puml"])
            .says(status, &[]);
    }
}

#[test]
fn inputs_of_a_chart_come_in_the_order_in_which_they_are_given() {
    let desk = Desk::new();
    let machines = [("A", "[*] --> S | S --> S : go / B.put()"), ("B", "[*] --> T | T --> T : put | T --> T : poke")];
    desk.write_diagrams("m.puml", &machines);
    let check = |given: &str, of_b: &str| {
        let a = "in go,1 from User; out put,1 to B; in go,2 from User; out put,2 to B;";
        let instances = [("User", given), ("A", a), ("B", of_b)];
        let instances = instances.map(|(name, events)| format!("{name}: instance; {events} endinstance;\n"));
        desk.write("s.mpr", format!("msc S;\n{}endmsc;", instances.concat())).run(&[
            "check",
            "s.mpr",
            "--against=m.puml",
        ])
    };
    let between = "in put,1 from A; in poke from User; in put,2 from A;";
    check("out go,1 to A; out poke to B; out go,2 to A;", between).says(0, &["holds     playable"]);
    check("out go,1 to A; out go,2 to A; out poke to B;", between).says(1, &["VIOLATED  playable"]);
    check("out go,2 to A; out go,1 to A; out poke to B;", between).says(2, &["nothing can overtake one"]);
}

#[test]
fn an_operand_whose_inputs_cross_is_left_out_with_a_warning() {
    let desk = Desk::new();
    desk.write_diagrams("m.puml", &[("A", "[*] --> S | S --> S : go / n = 1")]);
    let user = "User: instance; alt begin shared all; out go,1 to A; alt; out go,2 to A; out go,3 to A;";
    let object = "A: instance; alt begin shared all; in go,1 from User; alt; in go,3 from User; in go,2 from User;";
    desk.write("s.mpr", format!("msc S;\n{user} alt end; endinstance;\n{object} alt end; endinstance;\nendmsc;"));
    desk.run(&["check", "s.mpr", "--against=m.puml"]).says(0, &["operand 2 of the `alt` is left out"]);
}
