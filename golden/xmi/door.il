/* door, translated by umlcheck. Change the model, not this file.
 * One unit of time here is 10 s in the model.
 *
 * This is Verics-style IL: no IL checker can be had to run it. Its grammar is in umlcheck's docs/verics-il.md.
 */

door_model {
  /* Names for numbers, which Runtime sets once */
  var int phase_starting;
  var int phase_running;
  var int phase_failed;
  var int no_state;
  var int Door_Closed;
  var int Door_Open;
  var int fired_Door_initial_to_Closed;
  var int fired_Door_Open_to_Closed;
  var int fired_Door_Closed_to_Open;
  var int fired_Door_Closed_to_Closed;
  var int ticking;

  /* The system */
  var int run_phase;
  var int fired;  /* the last transition that fired */
  /* Door */
  var int Door_state;
  var bool Door_locked;
  var int Door_timer;


  process Door {
    stateset not_started, Closed, Open;
    to not_started: { }
    from not_started to Closed:
      when (Door_state == Door_Closed) delay [0,0]:urgent { }
    /* Door: Open -> Closed on after(10 s) */
    from Open to Closed:
      when ((run_phase == phase_running) && Door_timer == 0) delay [0,0]:urgent { fired = fired_Door_Open_to_Closed; Door_timer = -1; Door_state = Door_Closed; }
    /* Door: takes the input push */
    /* Door: Closed -> Open on push [!locked] */
    from Closed to Open:
      when ((run_phase == phase_running) && !Door_locked) { fired = fired_Door_Closed_to_Open; Door_state = Door_Open; Door_timer = 1; }
    /* Door: takes the input turnKey */
    /* Door: Closed (internal) on turnKey / locked = !locked */
    from Closed to Closed:
      when ((run_phase == phase_running)) { fired = fired_Door_Closed_to_Closed; Door_locked = !Door_locked; }
  }

  process Runtime {
    stateset Ready;
    to Ready: {
      phase_starting = 0;
      phase_running = 1;
      phase_failed = 2;
      no_state = 0;
      Door_Closed = 1;
      Door_Open = 2;
      fired_Door_initial_to_Closed = 1;
      fired_Door_Open_to_Closed = 2;
      fired_Door_Closed_to_Open = 3;
      fired_Door_Closed_to_Closed = 4;
      ticking = 2;
      Door_timer = -1;
    }
    /* The objects take their initial transitions. */
    /* Door: (initial) -> Closed */
    from Ready to Ready:
      when (run_phase == phase_starting) delay [0,0]:urgent { run_phase = phase_running; fired = fired_Door_initial_to_Closed; Door_state = Door_Closed; }
    prop {
      within_bounds_state: run_phase == phase_failed;
      deadlock_free_state: (run_phase == phase_running) && (Door_timer == -1 && !((Door_state == Door_Closed && !Door_locked) || Door_state == Door_Closed));
      all_reachable_1_state: fired == fired_Door_initial_to_Closed;
      all_reachable_2_state: fired == fired_Door_Closed_to_Open;
      all_reachable_3_state: fired == fired_Door_Open_to_Closed;
      all_reachable_4_state: fired == fired_Door_Closed_to_Closed;
    }
  }

  process Door_timer_clock {
    stateset timer_off, after_1;
    to timer_off: { }
    from timer_off to after_1:
      when (Door_timer == 1) delay [0,0]:urgent { Door_timer = ticking; }
    from after_1 to timer_off:
      when (Door_timer != ticking) delay [0,0]:urgent { }
    from after_1 to timer_off:
      when (Door_timer == ticking) delay [1,1]:urgent { Door_timer = 0; }
  }

  main { Door || Runtime || Door_timer_clock }

  prop {
    Runtime.within_bounds_state;
    Runtime.deadlock_free_state;
    Runtime.all_reachable_1_state;
    Runtime.all_reachable_2_state;
    Runtime.all_reachable_3_state;
    Runtime.all_reachable_4_state;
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
