/* 3-handled, translated by umlcheck. Change the model, not this file.
 *
 * This is Verics-style IL: no IL checker can be had to run it. Its grammar is in umlcheck's docs/verics-il.md.
 */

n3_handled_model {
  const phase_starting = 0;
  const phase_running = 1;
  const phase_failed = 2;
  const taken_none = 0;
  const taken_UC1 = 1;
  const taken_UC2 = 2;
  const taken_UC4 = 3;
  const UC1_idle = 0;
  const UC1_begun = 1;
  const UC1_at_1 = 2;
  const UC1_at_2 = 3;
  const UC1_at_1a = 4;
  const UC1_at_1a1 = 5;
  const UC1_at_1a2 = 6;
  const UC2_idle = 0;
  const UC2_begun = 1;
  const UC2_at_1 = 2;
  const UC2_at_2 = 3;
  const UC2_2_includes_UC3 = 4;
  const UC2_at_3 = 5;
  const UC2_at_4 = 6;
  const UC2_at_2a = 7;
  const UC2_at_2a1 = 8;
  const UC2_at_2a2 = 9;
  const UC3_idle = 0;
  const UC3_begun = 1;
  const UC3_at_1 = 2;
  const UC3_at_2 = 3;
  const UC3_at_3 = 4;
  const UC3_at_2a = 5;
  const UC3_at_2a1 = 6;
  const UC3_at_1a = 7;
  const UC3_at_1a1 = 8;
  const UC4_idle = 0;
  const UC4_begun = 1;
  const UC4_at_1 = 2;
  const UC4_at_2 = 3;
  const UC4_at_3 = 4;
  const fired_UC1_1 = 1;
  const fired_UC1_2 = 2;
  const fired_UC1_1a = 3;
  const fired_UC1_1a1 = 4;
  const fired_UC1_1a2 = 5;
  const fired_UC2_1 = 6;
  const fired_UC2_2 = 7;
  const fired_UC2_3 = 8;
  const fired_UC2_4 = 9;
  const fired_UC2_2a = 10;
  const fired_UC2_2a1 = 11;
  const fired_UC2_2a2 = 12;
  const fired_UC3_1 = 13;
  const fired_UC3_2 = 14;
  const fired_UC3_3 = 15;
  const fired_UC3_2a = 16;
  const fired_UC3_2a1 = 17;
  const fired_UC3_1a = 18;
  const fired_UC3_1a1 = 19;
  const fired_UC4_1 = 20;
  const fired_UC4_2 = 21;
  const fired_UC4_3 = 22;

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

  define running = run_phase == phase_running;

  process UC1_Sign_up {
    stateset idle, begun, at_1, at_2, at_1a, at_1a1, at_1a2, from_at_1;
    to idle: { }
    from idle to begun:
      when (!busy && UC1_step == UC1_begun) delay [0,0]:urgent { }
    /* UC1/1: The visitor enters a name and an e-mail address. */
    from begun to at_1:
      when (!busy && running) delay [0,0]:urgent { fired = fired_UC1_1; UC1_step = UC1_at_1; }
    from at_1 to from_at_1:
      when (!busy && running) delay [0,0]:urgent { busy = true; }
    /* UC1/2: The portal creates an account. #create:account */
    from from_at_1 to at_2:
      delay [0,0]:urgent { fired = fired_UC1_2; UC1_step = UC1_at_2; busy = false; }
    /* UC1/1a: The address is malformed. */
    from from_at_1 to at_1a:
      delay [0,0]:urgent { fired = fired_UC1_1a; UC1_step = UC1_at_1a; busy = false; }
    /* UC1: ends */
    from at_2 to idle:
      when (!busy && running) delay [0,0]:urgent { account_created = true; UC1_step = UC1_idle; UC1_done = true; current_use_case = taken_none; }
    /* UC1/1a1: The portal points out the mistake. */
    from at_1a to at_1a1:
      when (!busy && running) delay [0,0]:urgent { fired = fired_UC1_1a1; UC1_step = UC1_at_1a1; }
    /* UC1/1a2: Use case resumes at step 1. */
    from at_1a1 to at_1a2:
      when (!busy && running) delay [0,0]:urgent { fired = fired_UC1_1a2; UC1_step = UC1_at_1a2; }
    /* UC1/1: The visitor enters a name and an e-mail address. */
    from at_1a2 to at_1:
      when (!busy && running) delay [0,0]:urgent { fired = fired_UC1_1; UC1_step = UC1_at_1; }
  }

  process UC2_Book_a_plot {
    stateset idle, begun, at_1, at_2, n2_includes_UC3, at_3, at_4, at_2a, at_2a1, at_2a2, from_2_includes_UC3;
    to idle: { }
    from idle to begun:
      when (!busy && UC2_step == UC2_begun) delay [0,0]:urgent { }
    /* UC2/1: The gardener signs in. #use:account #open:session */
    from begun to at_1:
      when (!busy && running) delay [0,0]:urgent { fired = fired_UC2_1; UC2_step = UC2_at_1; }
    /* UC2/2: Include use-case "Pick a plot". */
    from at_1 to at_2:
      when (!busy && running) delay [0,0]:urgent { session_is_open = true; fired = fired_UC2_2; UC2_step = UC2_at_2; }
    /* UC3: is included: Pick a plot */
    from at_2 to n2_includes_UC3:
      when (!busy && running) delay [0,0]:urgent { UC3_step = UC3_begun; UC2_step = UC2_2_includes_UC3; }
    from n2_includes_UC3 to from_2_includes_UC3:
      when (!busy && running && UC3_step == UC3_idle) delay [0,0]:urgent { busy = true; }
    /* UC2/3: The portal books the plot. #use:plot */
    from from_2_includes_UC3 to at_3:
      when (!flag_full) delay [0,0]:urgent { fired = fired_UC2_3; UC2_step = UC2_at_3; busy = false; }
    /* UC2/2a: No plot was picked. #on:full */
    from from_2_includes_UC3 to at_2a:
      when (flag_full) delay [0,0]:urgent { fired = fired_UC2_2a; UC2_step = UC2_at_2a; busy = false; }
    /* UC2/4: The gardener signs out. #close:session */
    from at_3 to at_4:
      when (!busy && running) delay [0,0]:urgent { fired = fired_UC2_4; UC2_step = UC2_at_4; }
    /* UC2: ends */
    from at_4 to idle:
      when (!busy && running) delay [0,0]:urgent { session_is_open = false; UC2_step = UC2_idle; UC2_done = true; current_use_case = taken_none; }
    /* UC2/2a1: The portal signs the gardener out. #close:session */
    from at_2a to at_2a1:
      when (!busy && running) delay [0,0]:urgent { fired = fired_UC2_2a1; UC2_step = UC2_at_2a1; }
    /* UC2/2a2: Use-case aborts. */
    from at_2a1 to at_2a2:
      when (!busy && running) delay [0,0]:urgent { session_is_open = false; fired = fired_UC2_2a2; UC2_step = UC2_at_2a2; }
    /* UC2: aborts */
    from at_2a2 to idle:
      when (!busy && running) delay [0,0]:urgent { UC2_step = UC2_idle; UC2_done = true; current_use_case = taken_none; }
  }

  process UC3_Pick_a_plot {
    stateset idle, begun, at_1, at_2, at_3, at_2a, at_2a1, at_1a, at_1a1, from_at_1;
    to idle: { }
    from idle to begun:
      when (!busy && UC3_step == UC3_begun) delay [0,0]:urgent { }
    /* UC3/1: The portal shows a map of the free plots. */
    from begun to at_1:
      when (!busy && running) delay [0,0]:urgent { fired = fired_UC3_1; UC3_step = UC3_at_1; }
    from at_1 to from_at_1:
      when (!busy && running) delay [0,0]:urgent { busy = true; }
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
      when (!busy && running) delay [0,0]:urgent { fired = fired_UC3_3; UC3_step = UC3_at_3; }
    /* UC3: ends */
    from at_3 to idle:
      when (!busy && running) delay [0,0]:urgent { plot_created = true; UC3_step = UC3_idle; }
    /* UC3/2a1: The gardener picks a plot by its number. */
    from at_2a to at_2a1:
      when (!busy && running) delay [0,0]:urgent { fired = fired_UC3_2a1; UC3_step = UC3_at_2a1; }
    /* UC3/3: The portal holds the plot. #create:plot */
    from at_2a1 to at_3:
      when (!busy && running) delay [0,0]:urgent { fired = fired_UC3_3; UC3_step = UC3_at_3; }
    /* UC3/1a1: Use-case aborts. */
    from at_1a to at_1a1:
      when (!busy && running) delay [0,0]:urgent { fired = fired_UC3_1a1; UC3_step = UC3_at_1a1; }
    /* UC3: aborts */
    from at_1a1 to idle:
      when (!busy && running) delay [0,0]:urgent { UC3_step = UC3_idle; }
  }

  process UC4_Read_the_newsletter {
    stateset idle, begun, at_1, at_2, at_3;
    to idle: { }
    from idle to begun:
      when (!busy && UC4_step == UC4_begun) delay [0,0]:urgent { }
    /* UC4/1: The gardener signs in. #use:account #open:session */
    from begun to at_1:
      when (!busy && running) delay [0,0]:urgent { fired = fired_UC4_1; UC4_step = UC4_at_1; }
    /* UC4/2: The portal shows the latest issue. */
    from at_1 to at_2:
      when (!busy && running) delay [0,0]:urgent { session_is_open = true; fired = fired_UC4_2; UC4_step = UC4_at_2; }
    /* UC4/3: The gardener signs out. #close:session */
    from at_2 to at_3:
      when (!busy && running) delay [0,0]:urgent { fired = fired_UC4_3; UC4_step = UC4_at_3; }
    /* UC4: ends */
    from at_3 to idle:
      when (!busy && running) delay [0,0]:urgent { session_is_open = false; UC4_step = UC4_idle; UC4_done = true; current_use_case = taken_none; }
  }

  process Runtime {
    stateset Ready, from_Ready;
    to Ready: { }
    /* The run picks a slice: use cases that the checks need to see together. */
    from Ready to from_Ready:
      when (!busy && run_phase == phase_starting) delay [0,0]:urgent { run_phase = phase_running; busy = true; }
    from from_Ready to Ready:
      any run_slice in [0,1] delay [0,0]:urgent { busy = false; }
    /* UC1: begins: Sign up */
    from Ready to Ready:
      when (!busy && running && current_use_case == taken_none && !UC1_done) { UC1_step = UC1_begun; current_use_case = taken_UC1; }
    /* UC2: begins: Book a plot */
    from Ready to Ready:
      when (!busy && running && current_use_case == taken_none && run_slice == 0 && !UC2_done && UC1_done) { UC2_step = UC2_begun; current_use_case = taken_UC2; }
    /* UC4: begins: Read the newsletter */
    from Ready to Ready:
      when (!busy && running && current_use_case == taken_none && run_slice == 1 && !UC4_done && UC1_done) { UC4_step = UC4_begun; current_use_case = taken_UC4; }
  }

  main { UC1_Sign_up || UC2_Book_a_plot || UC3_Pick_a_plot || UC4_Read_the_newsletter || Runtime }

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
    created_before_use_account_state: !busy && running && (UC2_step == UC2_at_1 || UC4_step == UC4_at_1) && !account_created;
    created_once_account_state: !busy && running && UC1_step == UC1_at_2 && account_created;
    used_after_create_account_state: !busy && running && (UC2_step == UC2_at_1 || UC4_step == UC4_at_1) && account_created;
    opened_before_close_session_state: !busy && running && (UC2_step == UC2_at_4 || UC2_step == UC2_at_2a1 || UC4_step == UC4_at_3) && !session_is_open;
    not_reopened_session_state: !busy && running && (UC2_step == UC2_at_1 || UC4_step == UC4_at_1) && session_is_open;
    closed_after_open_session_state: !busy && running && current_use_case == taken_none && session_is_open;
    created_before_use_plot_state: !busy && running && UC2_step == UC2_at_3 && !plot_created;
    created_once_plot_state: !busy && running && UC3_step == UC3_at_3 && plot_created;
    used_after_create_plot_state: !busy && running && UC2_step == UC2_at_3 && plot_created;
  }

  ctl {
    /* within-bounds: no queue overflows, no variable leaves its range, and no step goes wrong */
    within_bounds: AG !within_bounds_state;  /* for a bounded checker, false just if EF within_bounds_state */
    /* deadlock-free: every use case that has begun can still end */
    deadlock_free: AG !deadlock_free_state;  /* for a bounded checker, false just if EF deadlock_free_state */
    /* all-reachable: some run reaches each step */
    all_reachable_1: EF all_reachable_1_state;
    all_reachable_2: EF all_reachable_2_state;
    all_reachable_3: EF all_reachable_3_state;
    all_reachable_4: EF all_reachable_4_state;
    all_reachable_5: EF all_reachable_5_state;
    all_reachable_6: EF all_reachable_6_state;
    all_reachable_7: EF all_reachable_7_state;
    all_reachable_8: EF all_reachable_8_state;
    all_reachable_9: EF all_reachable_9_state;
    all_reachable_10: EF all_reachable_10_state;
    all_reachable_11: EF all_reachable_11_state;
    all_reachable_12: EF all_reachable_12_state;
    all_reachable_13: EF all_reachable_13_state;
    all_reachable_14: EF all_reachable_14_state;
    all_reachable_15: EF all_reachable_15_state;
    all_reachable_16: EF all_reachable_16_state;
    all_reachable_17: EF all_reachable_17_state;
    all_reachable_18: EF all_reachable_18_state;
    all_reachable_19: EF all_reachable_19_state;
    all_reachable_20: EF all_reachable_20_state;
    all_reachable_21: EF all_reachable_21_state;
    all_reachable_22: EF all_reachable_22_state;
    /* created-before-use:account: no run uses account before it is created */
    created_before_use_account: AG !created_before_use_account_state;  /* for a bounded checker, false just if EF created_before_use_account_state */
    /* created-once:account: no run creates account twice */
    created_once_account: AG !created_once_account_state;  /* for a bounded checker, false just if EF created_once_account_state */
    /* used-after-create:account: wherever account is created, some run goes on to use it */
    used_after_create_account: EF used_after_create_account_state;
    /* opened-before-close:session: no run closes session while it is not open */
    opened_before_close_session: AG !opened_before_close_session_state;  /* for a bounded checker, false just if EF opened_before_close_session_state */
    /* not-reopened:session: no run opens session while it is open */
    not_reopened_session: AG !not_reopened_session_state;  /* for a bounded checker, false just if EF not_reopened_session_state */
    /* closed-after-open:session: no run leaves session open */
    closed_after_open_session: AG !closed_after_open_session_state;  /* for a bounded checker, false just if EF closed_after_open_session_state */
    /* created-before-use:plot: no run uses plot before it is created */
    created_before_use_plot: AG !created_before_use_plot_state;  /* for a bounded checker, false just if EF created_before_use_plot_state */
    /* created-once:plot: no run creates plot twice */
    created_once_plot: AG !created_once_plot_state;  /* for a bounded checker, false just if EF created_once_plot_state */
    /* used-after-create:plot: wherever plot is created, some run goes on to use it */
    used_after_create_plot: EF used_after_create_plot_state;
  }
}
