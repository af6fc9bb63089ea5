/* coffee-machine, translated by umlcheck. Change the model, not this file.
 *
 * This is Verics-style IL: no IL checker can be had to run it. Its grammar is in umlcheck's docs/verics-il.md.
 */

coffee_machine_model {
  const phase_starting = 0;
  const phase_running = 1;
  const phase_failed = 2;
  const no_state = 0;
  const Panel_Idle = 1;
  const Panel_Busy = 2;
  const Brewer_Ready = 1;
  const Brewer_Pouring = 2;
  const Brewer_Empty = 3;
  const no_event = 0;
  const Panel_done = 1;
  const Brewer_brew = 1;
  const fired_Panel_initial_to_Idle = 1;
  const fired_Brewer_initial_to_Ready = 2;
  const fired_Panel_Busy_to_Idle = 3;
  const fired_Panel_Idle_to_Busy = 4;
  const fired_Brewer_Pouring_to_Ready = 5;
  const fired_Brewer_Ready_to_Pouring = 6;
  const fired_Brewer_Ready_to_Empty = 7;
  const fired_Brewer_Ready_to_Ready = 8;
  const fired_Brewer_Empty_to_Ready = 9;
  const ticking = 2;

  buffer int Panel_queue size = 4;
  buffer int Brewer_queue size = 4;
  /* The system */
  var int run_phase;
  var bool busy;  /* the lock: a step is under way */
  var int fired;  /* the last transition that fired */
  /* Panel */
  var int Panel_state;
  /* Brewer */
  var int Brewer_state;
  var int Brewer_cups;
  var int Brewer_timer;

  define running = run_phase == phase_running;
  define Panel_reacts = peek(Panel_queue, 0) == Panel_done && Panel_state == Panel_Busy;
  define Brewer_reacts = peek(Brewer_queue, 0) == Brewer_brew && ((Brewer_state == Brewer_Ready && Brewer_cups > 0) || (Brewer_state == Brewer_Ready && Brewer_cups == 0));
  define system_quiet = peek(Panel_queue, 0) == no_event && peek(Brewer_queue, 0) == no_event;
  define system_deadlocked = system_quiet && Brewer_timer == -1 && !(Panel_state == Panel_Idle || (Brewer_state == Brewer_Ready && Brewer_cups == 0) || Brewer_state == Brewer_Empty);

  process Panel {
    stateset not_started, Idle, Busy;
    to not_started: { }
    from not_started to Idle:
      when (!busy && Panel_state == Panel_Idle) delay [0,0]:urgent { }
    /* Panel: Busy -> Idle on done */
    from Busy to Idle:
      when (!busy && running && peek(Panel_queue, 0) == Panel_done) delay [0,0]:urgent { get(Panel_queue); fired = fired_Panel_Busy_to_Idle; Panel_state = Panel_Idle; }
    /* Panel: takes the input coin */
    /* Panel: Idle -> Busy on coin / Brewer.brew() */
    from Idle to Busy:
      when (!busy && running && system_quiet) { fired = fired_Panel_Idle_to_Busy; run_phase = (len(Brewer_queue) == 4 ? phase_failed : run_phase); put(Brewer_queue, Brewer_brew); Panel_state = Panel_Busy; }
  }

  process Brewer {
    stateset not_started, Ready, Pouring, Empty;
    to not_started: { }
    from not_started to Ready:
      when (!busy && Brewer_state == Brewer_Ready) delay [0,0]:urgent { }
    /* Brewer: Pouring -> Ready on after(20 s) / Panel.done() */
    from Pouring to Ready:
      when (!busy && running && Brewer_timer == 0) delay [0,0]:urgent { fired = fired_Brewer_Pouring_to_Ready; Brewer_timer = -1; run_phase = (len(Panel_queue) == 4 ? phase_failed : run_phase); put(Panel_queue, Panel_done); Brewer_state = Brewer_Ready; }
    /* Brewer: Ready -> Pouring on brew [cups > 0] / cups-- */
    from Ready to Pouring:
      when (!busy && running && peek(Brewer_queue, 0) == Brewer_brew && Brewer_cups > 0) delay [0,0]:urgent { get(Brewer_queue); fired = fired_Brewer_Ready_to_Pouring; Brewer_cups = Brewer_cups - 1; Brewer_state = Brewer_Pouring; Brewer_timer = 1; }
    /* Brewer: Ready -> Empty on brew [cups == 0] */
    from Ready to Empty:
      when (!busy && running && peek(Brewer_queue, 0) == Brewer_brew && Brewer_cups == 0) delay [0,0]:urgent { get(Brewer_queue); fired = fired_Brewer_Ready_to_Empty; Brewer_state = Brewer_Empty; }
    /* Brewer: takes the input refill */
    /* Brewer: Ready -> Ready on refill [cups == 0] / cups = 2 */
    from Ready to Ready:
      when (!busy && running && Brewer_cups == 0 && system_quiet) { fired = fired_Brewer_Ready_to_Ready; Brewer_cups = 2; Brewer_state = Brewer_Ready; }
    /* Brewer: takes the input refill */
    /* Brewer: Empty -> Ready on refill / cups = 2 */
    from Empty to Ready:
      when (!busy && running && system_quiet) { fired = fired_Brewer_Empty_to_Ready; Brewer_cups = 2; Brewer_state = Brewer_Ready; }
  }

  process Runtime {
    stateset Ready, from_Ready;
    to Ready: { Brewer_timer = -1; }
    /* The objects take their initial transitions. */
    /* Panel: (initial) -> Idle */
    from Ready to from_Ready:
      when (!busy && run_phase == phase_starting) delay [0,0]:urgent { run_phase = phase_running; fired = fired_Panel_initial_to_Idle; Panel_state = Panel_Idle; busy = true; }
    /* Brewer: (initial) -> Ready */
    from from_Ready to Ready:
      delay [0,0]:urgent { fired = fired_Brewer_initial_to_Ready; Brewer_state = Brewer_Ready; busy = false; }
    /* Panel: drops the event, as it fires no transition */
    from Ready to Ready:
      when (!busy && running && peek(Panel_queue, 0) != no_event && !Panel_reacts) delay [0,0]:urgent { get(Panel_queue); }
    /* Brewer: drops the event, as it fires no transition */
    from Ready to Ready:
      when (!busy && running && peek(Brewer_queue, 0) != no_event && !Brewer_reacts) delay [0,0]:urgent { get(Brewer_queue); }
  }

  process Brewer_timer_clock {
    stateset timer_off, after_1;
    to timer_off: { }
    from timer_off to after_1:
      when (!busy && Brewer_timer == 1) delay [0,0]:urgent { Brewer_timer = ticking; }
    from after_1 to timer_off:
      when (!busy && Brewer_timer != ticking) delay [0,0]:urgent { }
    from after_1 to timer_off:
      when (!busy && Brewer_timer == ticking) delay [1,1]:urgent { Brewer_timer = 0; }
  }

  main { Panel || Brewer || Runtime || Brewer_timer_clock }

  prop {
    within_bounds_state: !busy && run_phase == phase_failed;
    deadlock_free_state: !busy && running && system_deadlocked;
    all_reachable_1_state: fired == fired_Panel_initial_to_Idle;
    all_reachable_2_state: fired == fired_Panel_Idle_to_Busy;
    all_reachable_3_state: fired == fired_Panel_Busy_to_Idle;
    all_reachable_4_state: fired == fired_Brewer_initial_to_Ready;
    all_reachable_5_state: fired == fired_Brewer_Ready_to_Pouring;
    all_reachable_6_state: fired == fired_Brewer_Ready_to_Empty;
    all_reachable_7_state: fired == fired_Brewer_Pouring_to_Ready;
    all_reachable_8_state: fired == fired_Brewer_Empty_to_Ready;
    all_reachable_9_state: fired == fired_Brewer_Ready_to_Ready;
  }

  ctl {
    /* within-bounds: no queue overflows, no variable leaves its range, and no step goes wrong */
    within_bounds: AG !within_bounds_state;  /* for a bounded checker, false just if EF within_bounds_state */
    /* deadlock-free: the system never gets stuck before every object has ended */
    deadlock_free: AG !deadlock_free_state;  /* for a bounded checker, false just if EF deadlock_free_state */
    /* all-reachable: every state can be entered and every transition can fire */
    all_reachable_1: EF all_reachable_1_state;
    all_reachable_2: EF all_reachable_2_state;
    all_reachable_3: EF all_reachable_3_state;
    all_reachable_4: EF all_reachable_4_state;
    all_reachable_5: EF all_reachable_5_state;
    all_reachable_6: EF all_reachable_6_state;
    all_reachable_7: EF all_reachable_7_state;
    all_reachable_8: EF all_reachable_8_state;
    all_reachable_9: EF all_reachable_9_state;
  }
}
