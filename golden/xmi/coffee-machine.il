/* coffee-machine, translated by umlcheck. Change the model, not this file.
 * One unit of time here is 20 s in the model.
 *
 * This is Verics-style IL: no IL checker can be had to run it. Its grammar is in umlcheck's docs/verics-il.md.
 */

coffee_machine_model {
  /* Names for numbers, which Runtime sets once */
  var int phase_starting;
  var int phase_running;
  var int phase_failed;
  var int no_state;
  var int Panel_Idle;
  var int Panel_Busy;
  var int Brewer_Ready;
  var int Brewer_Pouring;
  var int Brewer_Empty;
  var int no_event;
  var int Panel_done;
  var int Brewer_brew;
  var int fired_Panel_initial_to_Idle;
  var int fired_Brewer_initial_to_Ready;
  var int fired_Panel_Busy_to_Idle;
  var int fired_Panel_Idle_to_Busy;
  var int fired_Brewer_Pouring_to_Ready;
  var int fired_Brewer_Ready_to_Pouring;
  var int fired_Brewer_Ready_to_Empty;
  var int fired_Brewer_Ready_to_Ready;
  var int fired_Brewer_Empty_to_Ready;
  var int ticking;

  buffer int Panel_queue size = 4;
  buffer int Brewer_queue size = 4;
  /* The system */
  var int run_phase;
  var bool to_deliver;  /* a step has changed a buffer */
  var int fired;  /* the last transition that fired */
  /* Panel */
  var int Panel_state;
  var int Panel_queue_length;
  var bool Panel_queue_held;
  var int Panel_queue_event;
  /* Brewer */
  var int Brewer_state;
  var int Brewer_cups;
  var int Brewer_timer;
  var int Brewer_queue_length;
  var bool Brewer_queue_held;
  var int Brewer_queue_event;


  process Panel {
    stateset not_started, Idle, Busy;
    to not_started: { }
    from not_started to Idle:
      when (!to_deliver && Panel_state == Panel_Idle) delay [0,0]:urgent { }
    /* Panel: Busy -> Idle on done */
    from Busy to Idle:
      when (!to_deliver && (run_phase == phase_running) && Panel_queue_event == Panel_done) delay [0,0]:urgent { Panel_queue_event = 0; Panel_queue_held = false; Panel_queue_length = Panel_queue_length - 1; fired = fired_Panel_Busy_to_Idle; Panel_state = Panel_Idle; to_deliver = true; }
    /* Panel: takes the input coin */
    /* Panel: Idle -> Busy on coin / Brewer.brew() */
    from Idle to Busy:
      when (!to_deliver && (run_phase == phase_running) && (Panel_queue_event == no_event && Brewer_queue_event == no_event)) { fired = fired_Panel_Idle_to_Busy; put(Brewer_queue, Brewer_brew); Brewer_queue_length = Brewer_queue_length + 1; Panel_state = Panel_Busy; to_deliver = true; }
  }

  process Brewer {
    stateset not_started, Ready, Pouring, Empty;
    to not_started: { }
    from not_started to Ready:
      when (!to_deliver && Brewer_state == Brewer_Ready) delay [0,0]:urgent { }
    /* Brewer: Pouring -> Ready on after(20 s) / Panel.done() */
    from Pouring to Ready:
      when (!to_deliver && (run_phase == phase_running) && Brewer_timer == 0) delay [0,0]:urgent { fired = fired_Brewer_Pouring_to_Ready; Brewer_timer = -1; put(Panel_queue, Panel_done); Panel_queue_length = Panel_queue_length + 1; Brewer_state = Brewer_Ready; to_deliver = true; }
    /* Brewer: Ready -> Pouring on brew [cups > 0] / cups-- */
    from Ready to Pouring:
      when (!to_deliver && (run_phase == phase_running) && Brewer_queue_event == Brewer_brew && Brewer_cups > 0) delay [0,0]:urgent { Brewer_queue_event = 0; Brewer_queue_held = false; Brewer_queue_length = Brewer_queue_length - 1; fired = fired_Brewer_Ready_to_Pouring; Brewer_cups = Brewer_cups - 1; Brewer_state = Brewer_Pouring; Brewer_timer = 1; to_deliver = true; }
    /* Brewer: Ready -> Empty on brew [cups == 0] */
    from Ready to Empty:
      when (!to_deliver && (run_phase == phase_running) && Brewer_queue_event == Brewer_brew && Brewer_cups == 0) delay [0,0]:urgent { Brewer_queue_event = 0; Brewer_queue_held = false; Brewer_queue_length = Brewer_queue_length - 1; fired = fired_Brewer_Ready_to_Empty; Brewer_state = Brewer_Empty; to_deliver = true; }
    /* Brewer: takes the input refill */
    /* Brewer: Ready -> Ready on refill [cups == 0] / cups = 2 */
    from Ready to Ready:
      when (!to_deliver && (run_phase == phase_running) && Brewer_cups == 0 && (Panel_queue_event == no_event && Brewer_queue_event == no_event)) { fired = fired_Brewer_Ready_to_Ready; Brewer_cups = 2; Brewer_state = Brewer_Ready; }
    /* Brewer: takes the input refill */
    /* Brewer: Empty -> Ready on refill / cups = 2 */
    from Empty to Ready:
      when (!to_deliver && (run_phase == phase_running) && (Panel_queue_event == no_event && Brewer_queue_event == no_event)) { fired = fired_Brewer_Empty_to_Ready; Brewer_cups = 2; Brewer_state = Brewer_Ready; }
  }

  process Runtime {
    stateset Ready, from_Ready;
    to Ready: {
      phase_starting = 0;
      phase_running = 1;
      phase_failed = 2;
      no_state = 0;
      Panel_Idle = 1;
      Panel_Busy = 2;
      Brewer_Ready = 1;
      Brewer_Pouring = 2;
      Brewer_Empty = 3;
      no_event = 0;
      Panel_done = 1;
      Brewer_brew = 1;
      fired_Panel_initial_to_Idle = 1;
      fired_Brewer_initial_to_Ready = 2;
      fired_Panel_Busy_to_Idle = 3;
      fired_Panel_Idle_to_Busy = 4;
      fired_Brewer_Pouring_to_Ready = 5;
      fired_Brewer_Ready_to_Pouring = 6;
      fired_Brewer_Ready_to_Empty = 7;
      fired_Brewer_Ready_to_Ready = 8;
      fired_Brewer_Empty_to_Ready = 9;
      ticking = 2;
      Brewer_timer = -1;
    }
    /* The objects take their initial transitions. */
    /* Panel: (initial) -> Idle */
    from Ready to from_Ready:
      when (!to_deliver && run_phase == phase_starting) delay [0,0]:urgent { run_phase = phase_running; fired = fired_Panel_initial_to_Idle; Panel_state = Panel_Idle; busy = true; }
    /* Brewer: (initial) -> Ready */
    from from_Ready to Ready:
      delay [0,0]:urgent { fired = fired_Brewer_initial_to_Ready; Brewer_state = Brewer_Ready; busy = false; }
    /* Panel: drops the event, as it fires no transition */
    from Ready to Ready:
      when (!to_deliver && (run_phase == phase_running) && Panel_queue_event != no_event && !(Panel_queue_event == Panel_done && Panel_state == Panel_Busy)) delay [0,0]:urgent { Panel_queue_event = 0; Panel_queue_held = false; Panel_queue_length = Panel_queue_length - 1; to_deliver = true; }
    /* Brewer: drops the event, as it fires no transition */
    from Ready to Ready:
      when (!to_deliver && (run_phase == phase_running) && Brewer_queue_event != no_event && !(Brewer_queue_event == Brewer_brew && ((Brewer_state == Brewer_Ready && Brewer_cups > 0) || (Brewer_state == Brewer_Ready && Brewer_cups == 0)))) delay [0,0]:urgent { Brewer_queue_event = 0; Brewer_queue_held = false; Brewer_queue_length = Brewer_queue_length - 1; to_deliver = true; }
    prop {
      within_bounds_state: !to_deliver && run_phase == phase_failed;
      deadlock_free_state: !to_deliver && (run_phase == phase_running) && ((Panel_queue_event == no_event && Brewer_queue_event == no_event) && Brewer_timer == -1 && !(Panel_state == Panel_Idle || (Brewer_state == Brewer_Ready && Brewer_cups == 0) || Brewer_state == Brewer_Empty));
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
  }

  process Brewer_timer_clock {
    stateset timer_off, after_1;
    to timer_off: { }
    from timer_off to after_1:
      when (!to_deliver && Brewer_timer == 1) delay [0,0]:urgent { Brewer_timer = ticking; }
    from after_1 to timer_off:
      when (!to_deliver && Brewer_timer != ticking) delay [0,0]:urgent { }
    from after_1 to timer_off:
      when (!to_deliver && Brewer_timer == ticking) delay [1,1]:urgent { Brewer_timer = 0; }
  }

  process Delivery {
    stateset Ready, Visit__1, Visit__2, Visit__3;
    to Ready: { }
    from Ready to Visit__1:
      when (to_deliver) delay [0,0]:urgent { }
    from Visit__1 to Visit__2:
      when (Panel_queue_length > 4) delay [0,0]:urgent { run_phase = phase_failed; }
    from Visit__1 to Visit__2:
      when (Panel_queue_length == 0 || (Panel_queue_length <= 4 && Panel_queue_held)) delay [0,0]:urgent { }
    from Visit__1 to Visit__2:
      when (Panel_queue_length > 0 && Panel_queue_length <= 4 && !Panel_queue_held && get(Panel_queue, Panel_queue_event)) delay [0,0]:urgent { Panel_queue_held = true; }
    from Visit__2 to Visit__3:
      when (Brewer_queue_length > 4) delay [0,0]:urgent { run_phase = phase_failed; }
    from Visit__2 to Visit__3:
      when (Brewer_queue_length == 0 || (Brewer_queue_length <= 4 && Brewer_queue_held)) delay [0,0]:urgent { }
    from Visit__2 to Visit__3:
      when (Brewer_queue_length > 0 && Brewer_queue_length <= 4 && !Brewer_queue_held && get(Brewer_queue, Brewer_queue_event)) delay [0,0]:urgent { Brewer_queue_held = true; }
    from Visit__3 to Ready:
      when (to_deliver) delay [0,0]:urgent { to_deliver = false; }
  }

  main { Panel || Brewer || Runtime || Brewer_timer_clock || Delivery }

  prop {
    Runtime.within_bounds_state;
    Runtime.deadlock_free_state;
    Runtime.all_reachable_1_state;
    Runtime.all_reachable_2_state;
    Runtime.all_reachable_3_state;
    Runtime.all_reachable_4_state;
    Runtime.all_reachable_5_state;
    Runtime.all_reachable_6_state;
    Runtime.all_reachable_7_state;
    Runtime.all_reachable_8_state;
    Runtime.all_reachable_9_state;
  }
}

/* within-bounds: no queue overflows, no variable leaves its range, and no step goes wrong */
/* formula within_bounds: AG !Runtime_within_bounds_state; for a bounded checker, false just if EF Runtime_within_bounds_state */
/* deadlock-free: the system never gets stuck before every object has ended */
/* formula deadlock_free: AG !Runtime_deadlock_free_state; for a bounded checker, false just if EF Runtime_deadlock_free_state */
/* all-reachable: every state can be entered and every transition can fire */
/* formula all_reachable_1: EF Runtime_all_reachable_1_state; */
/* formula all_reachable_2: EF Runtime_all_reachable_2_state; */
/* formula all_reachable_3: EF Runtime_all_reachable_3_state; */
/* formula all_reachable_4: EF Runtime_all_reachable_4_state; */
/* formula all_reachable_5: EF Runtime_all_reachable_5_state; */
/* formula all_reachable_6: EF Runtime_all_reachable_6_state; */
/* formula all_reachable_7: EF Runtime_all_reachable_7_state; */
/* formula all_reachable_8: EF Runtime_all_reachable_8_state; */
/* formula all_reachable_9: EF Runtime_all_reachable_9_state; */
