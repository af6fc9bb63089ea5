/* 3-handled, translated by umlcheck. Change the model, not this file.
 * One unit of time here is 1 time unit in the model.
 *
 * This is Verics-style IL: no IL checker can be had to run it. Its grammar is in umlcheck's docs/verics-il.md.
 */

n3_handled_model {
  /* Names for numbers, which Runtime sets once */
  var int phase_starting;
  var int phase_running;
  var int phase_failed;
  var int taken_none;
  var int taken_UC1;
  var int taken_UC2;
  var int taken_UC4;
  var int UC1_idle;
  var int UC1_begun;
  var int UC1_at_1;
  var int UC1_at_2;
  var int UC1_at_1a;
  var int UC1_at_1a1;
  var int UC1_at_1a2;
  var int UC2_idle;
  var int UC2_begun;
  var int UC2_at_1;
  var int UC2_at_2;
  var int UC2_2_includes_UC3;
  var int UC2_at_3;
  var int UC2_at_4;
  var int UC2_at_2a;
  var int UC2_at_2a1;
  var int UC2_at_2a2;
  var int UC3_idle;
  var int UC3_begun;
  var int UC3_at_1;
  var int UC3_at_2;
  var int UC3_at_3;
  var int UC3_at_2a;
  var int UC3_at_2a1;
  var int UC3_at_1a;
  var int UC3_at_1a1;
  var int UC4_idle;
  var int UC4_begun;
  var int UC4_at_1;
  var int UC4_at_2;
  var int UC4_at_3;
  var int fired_UC1_1;
  var int fired_UC1_2;
  var int fired_UC1_1a;
  var int fired_UC1_1a1;
  var int fired_UC1_1a2;
  var int fired_UC2_1;
  var int fired_UC2_2;
  var int fired_UC2_3;
  var int fired_UC2_4;
  var int fired_UC2_2a;
  var int fired_UC2_2a1;
  var int fired_UC2_2a2;
  var int fired_UC3_1;
  var int fired_UC3_2;
  var int fired_UC3_3;
  var int fired_UC3_2a;
  var int fired_UC3_2a1;
  var int fired_UC3_1a;
  var int fired_UC3_1a1;
  var int fired_UC4_1;
  var int fired_UC4_2;
  var int fired_UC4_3;

  /* The system */
  var int run_phase;
  var int run_slice;
  var int current_use_case;
  var bool flag_full;
  var bool account_created;
  var bool session_is_open;
  var bool plot_created;
  var bool busy;  /* the lock: a step is under way */
  var int fired;  /* the last transition that fired */
  /* UC1 */
  var int UC1_step;
  var bool UC1_done;
  /* UC2 */
  var int UC2_step;
  var bool UC2_done;
  /* UC3 */
  var int UC3_step;
  /* UC4 */
  var int UC4_step;
  var bool UC4_done;


  process UC1_Sign_up {
    stateset idle, begun, at_1, at_2, at_1a, at_1a1, at_1a2, from_at_1;
    to idle: { }
    from idle to begun:
      when (!busy && UC1_step == UC1_begun) delay [0,0]:urgent { }
    /* UC1/1: The visitor enters a name and an e-mail address. */
    from begun to at_1:
      when (!busy && (run_phase == phase_running)) delay [0,0]:urgent { fired = fired_UC1_1; UC1_step = UC1_at_1; }
    from at_1 to from_at_1:
      when (!busy && (run_phase == phase_running)) delay [0,0]:urgent { busy = true; }
    /* UC1/2: The portal creates an account. #create:account */
    from from_at_1 to at_2:
      delay [0,0]:urgent { fired = fired_UC1_2; UC1_step = UC1_at_2; busy = false; }
    /* UC1/1a: The address is malformed. */
    from from_at_1 to at_1a:
      delay [0,0]:urgent { fired = fired_UC1_1a; UC1_step = UC1_at_1a; busy = false; }
    /* UC1: ends */
    from at_2 to idle:
      when (!busy && (run_phase == phase_running)) delay [0,0]:urgent { account_created = true; UC1_step = UC1_idle; UC1_done = true; current_use_case = taken_none; }
    /* UC1/1a1: The portal points out the mistake. */
    from at_1a to at_1a1:
      when (!busy && (run_phase == phase_running)) delay [0,0]:urgent { fired = fired_UC1_1a1; UC1_step = UC1_at_1a1; }
    /* UC1/1a2: Use case resumes at step 1. */
    from at_1a1 to at_1a2:
      when (!busy && (run_phase == phase_running)) delay [0,0]:urgent { fired = fired_UC1_1a2; UC1_step = UC1_at_1a2; }
    /* UC1/1: The visitor enters a name and an e-mail address. */
    from at_1a2 to at_1:
      when (!busy && (run_phase == phase_running)) delay [0,0]:urgent { fired = fired_UC1_1; UC1_step = UC1_at_1; }
  }

  process UC2_Book_a_plot {
    stateset idle, begun, at_1, at_2, n2_includes_UC3, at_3, at_4, at_2a, at_2a1, at_2a2, from_2_includes_UC3;
    to idle: { }
    from idle to begun:
      when (!busy && UC2_step == UC2_begun) delay [0,0]:urgent { }
    /* UC2/1: The gardener signs in. #use:account #open:session */
    from begun to at_1:
      when (!busy && (run_phase == phase_running)) delay [0,0]:urgent { fired = fired_UC2_1; UC2_step = UC2_at_1; }
    /* UC2/2: Include use-case "Pick a plot". */
    from at_1 to at_2:
      when (!busy && (run_phase == phase_running)) delay [0,0]:urgent { session_is_open = true; fired = fired_UC2_2; UC2_step = UC2_at_2; }
    /* UC3: is included: Pick a plot */
    from at_2 to n2_includes_UC3:
      when (!busy && (run_phase == phase_running)) delay [0,0]:urgent { UC3_step = UC3_begun; UC2_step = UC2_2_includes_UC3; }
    from n2_includes_UC3 to from_2_includes_UC3:
      when (!busy && (run_phase == phase_running) && UC3_step == UC3_idle) delay [0,0]:urgent { busy = true; }
    /* UC2/3: The portal books the plot. #use:plot */
    from from_2_includes_UC3 to at_3:
      when (!flag_full) delay [0,0]:urgent { fired = fired_UC2_3; UC2_step = UC2_at_3; busy = false; }
    /* UC2/2a: No plot was picked. #on:full */
    from from_2_includes_UC3 to at_2a:
      when (flag_full) delay [0,0]:urgent { fired = fired_UC2_2a; UC2_step = UC2_at_2a; busy = false; }
    /* UC2/4: The gardener signs out. #close:session */
    from at_3 to at_4:
      when (!busy && (run_phase == phase_running)) delay [0,0]:urgent { fired = fired_UC2_4; UC2_step = UC2_at_4; }
    /* UC2: ends */
    from at_4 to idle:
      when (!busy && (run_phase == phase_running)) delay [0,0]:urgent { session_is_open = false; UC2_step = UC2_idle; UC2_done = true; current_use_case = taken_none; }
    /* UC2/2a1: The portal signs the gardener out. #close:session */
    from at_2a to at_2a1:
      when (!busy && (run_phase == phase_running)) delay [0,0]:urgent { fired = fired_UC2_2a1; UC2_step = UC2_at_2a1; }
    /* UC2/2a2: Use-case aborts. */
    from at_2a1 to at_2a2:
      when (!busy && (run_phase == phase_running)) delay [0,0]:urgent { session_is_open = false; fired = fired_UC2_2a2; UC2_step = UC2_at_2a2; }
    /* UC2: aborts */
    from at_2a2 to idle:
      when (!busy && (run_phase == phase_running)) delay [0,0]:urgent { UC2_step = UC2_idle; UC2_done = true; current_use_case = taken_none; }
  }

  process UC3_Pick_a_plot {
    stateset idle, begun, at_1, at_2, at_3, at_2a, at_2a1, at_1a, at_1a1, from_at_1;
    to idle: { }
    from idle to begun:
      when (!busy && UC3_step == UC3_begun) delay [0,0]:urgent { }
    /* UC3/1: The portal shows a map of the free plots. */
    from begun to at_1:
      when (!busy && (run_phase == phase_running)) delay [0,0]:urgent { fired = fired_UC3_1; UC3_step = UC3_at_1; }
    from at_1 to from_at_1:
      when (!busy && (run_phase == phase_running)) delay [0,0]:urgent { busy = true; }
    /* UC3/2: The gardener points at one. */
    from from_at_1 to at_2:
      delay [0,0]:urgent { fired = fired_UC3_2; UC3_step = UC3_at_2; busy = false; }
    /* UC3/2a: The gardener prefers a list. */
    from from_at_1 to at_2a:
      delay [0,0]:urgent { fired = fired_UC3_2a; UC3_step = UC3_at_2a; busy = false; }
    /* UC3/1a: No plot is free. #trace:full */
    from from_at_1 to at_1a:
      delay [0,0]:urgent { fired = fired_UC3_1a; flag_full = true; UC3_step = UC3_at_1a; busy = false; }
    /* UC3/3: The portal holds the plot. #create:plot */
    from at_2 to at_3:
      when (!busy && (run_phase == phase_running)) delay [0,0]:urgent { fired = fired_UC3_3; UC3_step = UC3_at_3; }
    /* UC3: ends */
    from at_3 to idle:
      when (!busy && (run_phase == phase_running)) delay [0,0]:urgent { plot_created = true; UC3_step = UC3_idle; }
    /* UC3/2a1: The gardener picks a plot by its number. */
    from at_2a to at_2a1:
      when (!busy && (run_phase == phase_running)) delay [0,0]:urgent { fired = fired_UC3_2a1; UC3_step = UC3_at_2a1; }
    /* UC3/3: The portal holds the plot. #create:plot */
    from at_2a1 to at_3:
      when (!busy && (run_phase == phase_running)) delay [0,0]:urgent { fired = fired_UC3_3; UC3_step = UC3_at_3; }
    /* UC3/1a1: Use-case aborts. */
    from at_1a to at_1a1:
      when (!busy && (run_phase == phase_running)) delay [0,0]:urgent { fired = fired_UC3_1a1; UC3_step = UC3_at_1a1; }
    /* UC3: aborts */
    from at_1a1 to idle:
      when (!busy && (run_phase == phase_running)) delay [0,0]:urgent { UC3_step = UC3_idle; }
  }

  process UC4_Read_the_newsletter {
    stateset idle, begun, at_1, at_2, at_3;
    to idle: { }
    from idle to begun:
      when (!busy && UC4_step == UC4_begun) delay [0,0]:urgent { }
    /* UC4/1: The gardener signs in. #use:account #open:session */
    from begun to at_1:
      when (!busy && (run_phase == phase_running)) delay [0,0]:urgent { fired = fired_UC4_1; UC4_step = UC4_at_1; }
    /* UC4/2: The portal shows the latest issue. */
    from at_1 to at_2:
      when (!busy && (run_phase == phase_running)) delay [0,0]:urgent { session_is_open = true; fired = fired_UC4_2; UC4_step = UC4_at_2; }
    /* UC4/3: The gardener signs out. #close:session */
    from at_2 to at_3:
      when (!busy && (run_phase == phase_running)) delay [0,0]:urgent { fired = fired_UC4_3; UC4_step = UC4_at_3; }
    /* UC4: ends */
    from at_3 to idle:
      when (!busy && (run_phase == phase_running)) delay [0,0]:urgent { session_is_open = false; UC4_step = UC4_idle; UC4_done = true; current_use_case = taken_none; }
  }

  process Runtime {
    stateset Ready, from_Ready;
    to Ready: {
      phase_starting = 0;
      phase_running = 1;
      phase_failed = 2;
      taken_none = 0;
      taken_UC1 = 1;
      taken_UC2 = 2;
      taken_UC4 = 3;
      UC1_idle = 0;
      UC1_begun = 1;
      UC1_at_1 = 2;
      UC1_at_2 = 3;
      UC1_at_1a = 4;
      UC1_at_1a1 = 5;
      UC1_at_1a2 = 6;
      UC2_idle = 0;
      UC2_begun = 1;
      UC2_at_1 = 2;
      UC2_at_2 = 3;
      UC2_2_includes_UC3 = 4;
      UC2_at_3 = 5;
      UC2_at_4 = 6;
      UC2_at_2a = 7;
      UC2_at_2a1 = 8;
      UC2_at_2a2 = 9;
      UC3_idle = 0;
      UC3_begun = 1;
      UC3_at_1 = 2;
      UC3_at_2 = 3;
      UC3_at_3 = 4;
      UC3_at_2a = 5;
      UC3_at_2a1 = 6;
      UC3_at_1a = 7;
      UC3_at_1a1 = 8;
      UC4_idle = 0;
      UC4_begun = 1;
      UC4_at_1 = 2;
      UC4_at_2 = 3;
      UC4_at_3 = 4;
      fired_UC1_1 = 1;
      fired_UC1_2 = 2;
      fired_UC1_1a = 3;
      fired_UC1_1a1 = 4;
      fired_UC1_1a2 = 5;
      fired_UC2_1 = 6;
      fired_UC2_2 = 7;
      fired_UC2_3 = 8;
      fired_UC2_4 = 9;
      fired_UC2_2a = 10;
      fired_UC2_2a1 = 11;
      fired_UC2_2a2 = 12;
      fired_UC3_1 = 13;
      fired_UC3_2 = 14;
      fired_UC3_3 = 15;
      fired_UC3_2a = 16;
      fired_UC3_2a1 = 17;
      fired_UC3_1a = 18;
      fired_UC3_1a1 = 19;
      fired_UC4_1 = 20;
      fired_UC4_2 = 21;
      fired_UC4_3 = 22;
    }
    /* The run picks a slice: use cases that the checks need to see together. */
    from Ready to from_Ready:
      when (!busy && run_phase == phase_starting) delay [0,0]:urgent { run_phase = phase_running; busy = true; }
    from from_Ready to Ready:
      delay [0,0]:urgent { run_slice = 0; busy = false; }
    from from_Ready to Ready:
      delay [0,0]:urgent { run_slice = 1; busy = false; }
    /* UC1: begins: Sign up */
    from Ready to Ready:
      when (!busy && (run_phase == phase_running) && current_use_case == taken_none && !UC1_done) { UC1_step = UC1_begun; current_use_case = taken_UC1; }
    /* UC2: begins: Book a plot */
    from Ready to Ready:
      when (!busy && (run_phase == phase_running) && current_use_case == taken_none && run_slice == 0 && !UC2_done && UC1_done) { UC2_step = UC2_begun; current_use_case = taken_UC2; }
    /* UC4: begins: Read the newsletter */
    from Ready to Ready:
      when (!busy && (run_phase == phase_running) && current_use_case == taken_none && run_slice == 1 && !UC4_done && UC1_done) { UC4_step = UC4_begun; current_use_case = taken_UC4; }
    prop {
      within_bounds_state: !busy && run_phase == phase_failed;
      deadlock_free_state: !busy && false;
      all_reachable_1_state: fired == fired_UC1_1;
      all_reachable_2_state: fired == fired_UC1_2;
      all_reachable_3_state: fired == fired_UC1_1a;
      all_reachable_4_state: fired == fired_UC1_1a1;
      all_reachable_5_state: fired == fired_UC1_1a2;
      all_reachable_6_state: fired == fired_UC2_1;
      all_reachable_7_state: fired == fired_UC2_2;
      all_reachable_8_state: fired == fired_UC2_3;
      all_reachable_9_state: fired == fired_UC2_4;
      all_reachable_10_state: fired == fired_UC2_2a;
      all_reachable_11_state: fired == fired_UC2_2a1;
      all_reachable_12_state: fired == fired_UC2_2a2;
      all_reachable_13_state: fired == fired_UC3_1;
      all_reachable_14_state: fired == fired_UC3_2;
      all_reachable_15_state: fired == fired_UC3_3;
      all_reachable_16_state: fired == fired_UC3_2a;
      all_reachable_17_state: fired == fired_UC3_2a1;
      all_reachable_18_state: fired == fired_UC3_1a;
      all_reachable_19_state: fired == fired_UC3_1a1;
      all_reachable_20_state: fired == fired_UC4_1;
      all_reachable_21_state: fired == fired_UC4_2;
      all_reachable_22_state: fired == fired_UC4_3;
      created_before_use_account_state: !busy && (run_phase == phase_running) && (UC2_step == UC2_at_1 || UC4_step == UC4_at_1) && !account_created;
      created_once_account_state: !busy && (run_phase == phase_running) && UC1_step == UC1_at_2 && account_created;
      used_after_create_account_state: !busy && (run_phase == phase_running) && (UC2_step == UC2_at_1 || UC4_step == UC4_at_1) && account_created;
      opened_before_close_session_state: !busy && (run_phase == phase_running) && (UC2_step == UC2_at_4 || UC2_step == UC2_at_2a1 || UC4_step == UC4_at_3) && !session_is_open;
      not_reopened_session_state: !busy && (run_phase == phase_running) && (UC2_step == UC2_at_1 || UC4_step == UC4_at_1) && session_is_open;
      closed_after_open_session_state: !busy && (run_phase == phase_running) && current_use_case == taken_none && session_is_open;
      created_before_use_plot_state: !busy && (run_phase == phase_running) && UC2_step == UC2_at_3 && !plot_created;
      created_once_plot_state: !busy && (run_phase == phase_running) && UC3_step == UC3_at_3 && plot_created;
      used_after_create_plot_state: !busy && (run_phase == phase_running) && UC2_step == UC2_at_3 && plot_created;
    }
  }

  main { UC1_Sign_up || UC2_Book_a_plot || UC3_Pick_a_plot || UC4_Read_the_newsletter || Runtime }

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
    Runtime.all_reachable_10_state;
    Runtime.all_reachable_11_state;
    Runtime.all_reachable_12_state;
    Runtime.all_reachable_13_state;
    Runtime.all_reachable_14_state;
    Runtime.all_reachable_15_state;
    Runtime.all_reachable_16_state;
    Runtime.all_reachable_17_state;
    Runtime.all_reachable_18_state;
    Runtime.all_reachable_19_state;
    Runtime.all_reachable_20_state;
    Runtime.all_reachable_21_state;
    Runtime.all_reachable_22_state;
    Runtime.created_before_use_account_state;
    Runtime.created_once_account_state;
    Runtime.used_after_create_account_state;
    Runtime.opened_before_close_session_state;
    Runtime.not_reopened_session_state;
    Runtime.closed_after_open_session_state;
    Runtime.created_before_use_plot_state;
    Runtime.created_once_plot_state;
    Runtime.used_after_create_plot_state;
  }
}

/* within-bounds: no queue overflows, no variable leaves its range, and no step goes wrong */
/* formula within_bounds: AG !Runtime_within_bounds_state; for a bounded checker, false just if EF Runtime_within_bounds_state */
/* deadlock-free: every use case that has begun can still end */
/* formula deadlock_free: AG !Runtime_deadlock_free_state; for a bounded checker, false just if EF Runtime_deadlock_free_state */
/* all-reachable: some run reaches each step */
/* formula all_reachable_1: EF Runtime_all_reachable_1_state; */
/* formula all_reachable_2: EF Runtime_all_reachable_2_state; */
/* formula all_reachable_3: EF Runtime_all_reachable_3_state; */
/* formula all_reachable_4: EF Runtime_all_reachable_4_state; */
/* formula all_reachable_5: EF Runtime_all_reachable_5_state; */
/* formula all_reachable_6: EF Runtime_all_reachable_6_state; */
/* formula all_reachable_7: EF Runtime_all_reachable_7_state; */
/* formula all_reachable_8: EF Runtime_all_reachable_8_state; */
/* formula all_reachable_9: EF Runtime_all_reachable_9_state; */
/* formula all_reachable_10: EF Runtime_all_reachable_10_state; */
/* formula all_reachable_11: EF Runtime_all_reachable_11_state; */
/* formula all_reachable_12: EF Runtime_all_reachable_12_state; */
/* formula all_reachable_13: EF Runtime_all_reachable_13_state; */
/* formula all_reachable_14: EF Runtime_all_reachable_14_state; */
/* formula all_reachable_15: EF Runtime_all_reachable_15_state; */
/* formula all_reachable_16: EF Runtime_all_reachable_16_state; */
/* formula all_reachable_17: EF Runtime_all_reachable_17_state; */
/* formula all_reachable_18: EF Runtime_all_reachable_18_state; */
/* formula all_reachable_19: EF Runtime_all_reachable_19_state; */
/* formula all_reachable_20: EF Runtime_all_reachable_20_state; */
/* formula all_reachable_21: EF Runtime_all_reachable_21_state; */
/* formula all_reachable_22: EF Runtime_all_reachable_22_state; */
/* created-before-use:account: no run uses account before it is created */
/* formula created_before_use_account: AG !Runtime_created_before_use_account_state; for a bounded checker, false just if EF Runtime_created_before_use_account_state */
/* created-once:account: no run creates account twice */
/* formula created_once_account: AG !Runtime_created_once_account_state; for a bounded checker, false just if EF Runtime_created_once_account_state */
/* used-after-create:account: wherever account is created, some run goes on to use it */
/* formula used_after_create_account: EF Runtime_used_after_create_account_state; */
/* opened-before-close:session: no run closes session while it is not open */
/* formula opened_before_close_session: AG !Runtime_opened_before_close_session_state; for a bounded checker, false just if EF Runtime_opened_before_close_session_state */
/* not-reopened:session: no run opens session while it is open */
/* formula not_reopened_session: AG !Runtime_not_reopened_session_state; for a bounded checker, false just if EF Runtime_not_reopened_session_state */
/* closed-after-open:session: no run leaves session open */
/* formula closed_after_open_session: AG !Runtime_closed_after_open_session_state; for a bounded checker, false just if EF Runtime_closed_after_open_session_state */
/* created-before-use:plot: no run uses plot before it is created */
/* formula created_before_use_plot: AG !Runtime_created_before_use_plot_state; for a bounded checker, false just if EF Runtime_created_before_use_plot_state */
/* created-once:plot: no run creates plot twice */
/* formula created_once_plot: AG !Runtime_created_once_plot_state; for a bounded checker, false just if EF Runtime_created_once_plot_state */
/* used-after-create:plot: wherever plot is created, some run goes on to use it */
/* formula used_after_create_plot: EF Runtime_used_after_create_plot_state; */
