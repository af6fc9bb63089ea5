/* alternating-bit, translated by umlcheck. Change the model, not this file.
 *
 * This is Verics-style IL: no IL checker can be had to run it. Its grammar is in umlcheck's docs/verics-il.md.
 */

alternating_bit_model {
  const phase_starting = 0;
  const phase_running = 1;
  const phase_failed = 2;
  const no_state = 0;
  const Sender_Ready = 1;
  const Sender_Waiting = 2;
  const Medium_Idle = 1;
  const Receiver_Listening = 1;
  const Receiver_Delivering = 2;
  const no_event = 0;
  const Sender_ack = 1;
  const Medium_carryData = 1;
  const Medium_carryAck = 2;
  const Receiver_data = 1;
  const fired_Sender_initial_to_Ready = 1;
  const fired_Medium_initial_to_Idle = 2;
  const fired_Receiver_initial_to_Listening = 3;
  const fired_Sender_Waiting_to_Waiting = 4;
  const fired_Sender_Waiting_to_Ready = 5;
  const fired_Sender_Ready_to_Waiting = 6;
  const fired_Medium_Idle_to_Idle = 7;
  const fired_Medium_Idle_to_Idle_2 = 8;
  const fired_Medium_Idle_to_Idle_3 = 9;
  const fired_Medium_Idle_to_Idle_4 = 10;
  const fired_Receiver_Delivering_to_Listening = 11;
  const fired_Receiver_Listening_to_IsNew = 12;
  const fired_Receiver_IsNew_to_Delivering = 13;
  const fired_Receiver_IsNew_to_Listening = 14;
  const ticking = 2;

  buffer int Sender_queue size = 8;
  buffer int Medium_queue size = 8;
  buffer int Receiver_queue size = 8;
  /* The system */
  var int run_phase;
  var bool busy;  /* the lock: a step is under way */
  var int fired;  /* the last transition that fired */
  /* Sender */
  var int Sender_state;
  var int Sender_bit;
  var int Sender_acked;
  var int Sender_timer;
  /* Medium */
  var int Medium_state;
  var int Medium_payload;
  /* Receiver */
  var int Receiver_state;
  var int Receiver_expected;
  var int Receiver_got;

  define running = run_phase == phase_running;
  define Sender_reacts = peek(Sender_queue, 0) == Sender_ack && Sender_state == Sender_Waiting && peek(Sender_queue, 1) == Sender_bit;
  define Medium_reacts = (peek(Medium_queue, 0) == Medium_carryData && Medium_state == Medium_Idle) || (peek(Medium_queue, 0) == Medium_carryAck && Medium_state == Medium_Idle);
  define Receiver_reacts = peek(Receiver_queue, 0) == Receiver_data && Receiver_state == Receiver_Listening;
  define system_quiet = peek(Sender_queue, 0) == no_event && peek(Medium_queue, 0) == no_event && !(Receiver_state == Receiver_Delivering || peek(Receiver_queue, 0) != no_event);
  define Sender_ready = Sender_state == Sender_Ready;
  define Sender_waiting = Sender_state == Sender_Waiting;
  define Receiver_delivering = Receiver_state == Receiver_Delivering;
  define system_deadlocked = system_quiet && Sender_timer == -1 && Sender_state != Sender_Ready;

  process Sender {
    stateset not_started, Ready, Waiting;
    to not_started: { }
    from not_started to Ready:
      when (!busy && Sender_state == Sender_Ready) delay [0,0]:urgent { }
    /* Sender: Waiting -> Waiting on after(3) / Medium.carryData(bit) */
    from Waiting to Waiting:
      when (!busy && running && Sender_timer == 0) delay [0,0]:urgent { fired = fired_Sender_Waiting_to_Waiting; Sender_timer = -1; run_phase = ((len(Medium_queue) / 2) == 4 ? phase_failed : run_phase); put(Medium_queue, Medium_carryData); put(Medium_queue, Sender_bit); Sender_state = Sender_Waiting; Sender_timer = 1; }
    /* Sender: Waiting -> Ready on ack(acked) [acked == bit] / bit = 1 - bit */
    from Waiting to Ready:
      when (!busy && running && peek(Sender_queue, 0) == Sender_ack && peek(Sender_queue, 1) == Sender_bit) delay [0,0]:urgent { Sender_acked = peek(Sender_queue, 1); get(Sender_queue, 0, 2); fired = fired_Sender_Waiting_to_Ready; Sender_timer = -1; Sender_bit = 1 - Sender_bit; Sender_state = Sender_Ready; Sender_acked = 0; }
    /* Sender: takes the input submit */
    /* Sender: Ready -> Waiting on submit / Medium.carryData(bit) */
    from Ready to Waiting:
      when (!busy && running && system_quiet) { fired = fired_Sender_Ready_to_Waiting; run_phase = ((len(Medium_queue) / 2) == 4 ? phase_failed : run_phase); put(Medium_queue, Medium_carryData); put(Medium_queue, Sender_bit); Sender_state = Sender_Waiting; Sender_timer = 1; }
    prop {
      ready: Sender_state == Sender_Ready;
      waiting: Sender_state == Sender_Waiting;
    }
  }

  process Medium {
    stateset not_started, Idle;
    to not_started: { }
    from not_started to Idle:
      when (!busy && Medium_state == Medium_Idle) delay [0,0]:urgent { }
    /* Medium: Idle -> Idle on carryData(payload) / Receiver.data(payload) */
    from Idle to Idle:
      when (!busy && running && peek(Medium_queue, 0) == Medium_carryData) delay [0,0]:urgent { Medium_payload = peek(Medium_queue, 1); get(Medium_queue, 0, 2); fired = fired_Medium_Idle_to_Idle; run_phase = ((len(Receiver_queue) / 2) == 4 ? phase_failed : run_phase); put(Receiver_queue, Receiver_data); put(Receiver_queue, Medium_payload); Medium_state = Medium_Idle; Medium_payload = 0; }
    /* Medium: Idle -> Idle on carryData(payload) */
    from Idle to Idle:
      when (!busy && running && peek(Medium_queue, 0) == Medium_carryData) delay [0,0]:urgent { Medium_payload = peek(Medium_queue, 1); get(Medium_queue, 0, 2); fired = fired_Medium_Idle_to_Idle_2; Medium_state = Medium_Idle; Medium_payload = 0; }
    /* Medium: Idle -> Idle on carryAck(payload) / Sender.ack(payload) */
    from Idle to Idle:
      when (!busy && running && peek(Medium_queue, 0) == Medium_carryAck) delay [0,0]:urgent { Medium_payload = peek(Medium_queue, 1); get(Medium_queue, 0, 2); fired = fired_Medium_Idle_to_Idle_3; run_phase = ((len(Sender_queue) / 2) == 4 ? phase_failed : run_phase); put(Sender_queue, Sender_ack); put(Sender_queue, Medium_payload); Medium_state = Medium_Idle; Medium_payload = 0; }
    /* Medium: Idle -> Idle on carryAck(payload) */
    from Idle to Idle:
      when (!busy && running && peek(Medium_queue, 0) == Medium_carryAck) delay [0,0]:urgent { Medium_payload = peek(Medium_queue, 1); get(Medium_queue, 0, 2); fired = fired_Medium_Idle_to_Idle_4; Medium_state = Medium_Idle; Medium_payload = 0; }
  }

  process Receiver {
    stateset not_started, Listening, Delivering, from_Listening;
    to not_started: { }
    from not_started to Listening:
      when (!busy && Receiver_state == Receiver_Listening) delay [0,0]:urgent { }
    /* Receiver: Delivering -> Listening */
    from Delivering to Listening:
      when (!busy && running) delay [0,0]:urgent { fired = fired_Receiver_Delivering_to_Listening; Receiver_state = Receiver_Listening; }
    /* Receiver: Listening -> IsNew on data(got) / Medium.carryAck(got) */
    from Listening to from_Listening:
      when (!busy && running && peek(Receiver_queue, 0) == Receiver_data && Receiver_state != Receiver_Delivering) delay [0,0]:urgent { Receiver_got = peek(Receiver_queue, 1); get(Receiver_queue, 0, 2); fired = fired_Receiver_Listening_to_IsNew; run_phase = ((len(Medium_queue) / 2) == 4 ? phase_failed : run_phase); put(Medium_queue, Medium_carryAck); put(Medium_queue, Receiver_got); busy = true; }
    /* Receiver: IsNew -> Delivering [got == expected] / expected = 1 - expected */
    from from_Listening to Delivering:
      when (Receiver_got == Receiver_expected) delay [0,0]:urgent { fired = fired_Receiver_IsNew_to_Delivering; Receiver_expected = 1 - Receiver_expected; Receiver_state = Receiver_Delivering; Receiver_got = 0; busy = false; }
    /* Receiver: IsNew -> Listening [else] */
    from from_Listening to Listening:
      when (Receiver_got != Receiver_expected) delay [0,0]:urgent { fired = fired_Receiver_IsNew_to_Listening; Receiver_state = Receiver_Listening; Receiver_got = 0; busy = false; }
    prop {
      delivering: Receiver_state == Receiver_Delivering;
    }
  }

  process Runtime {
    stateset Ready, from_Ready, from_Ready_2;
    to Ready: { Sender_timer = -1; }
    /* The objects take their initial transitions. */
    /* Sender: (initial) -> Ready */
    from Ready to from_Ready:
      when (!busy && run_phase == phase_starting) delay [0,0]:urgent { run_phase = phase_running; fired = fired_Sender_initial_to_Ready; Sender_state = Sender_Ready; busy = true; }
    /* Medium: (initial) -> Idle */
    from from_Ready to from_Ready_2:
      delay [0,0]:urgent { fired = fired_Medium_initial_to_Idle; Medium_state = Medium_Idle; }
    /* Receiver: (initial) -> Listening */
    from from_Ready_2 to Ready:
      delay [0,0]:urgent { fired = fired_Receiver_initial_to_Listening; Receiver_state = Receiver_Listening; busy = false; }
    /* Sender: drops the event, as it fires no transition */
    from Ready to Ready:
      when (!busy && running && peek(Sender_queue, 0) != no_event && !Sender_reacts) delay [0,0]:urgent { get(Sender_queue, 0, 2); }
    /* Medium: drops the event, as it fires no transition */
    from Ready to Ready:
      when (!busy && running && peek(Medium_queue, 0) != no_event && !Medium_reacts) delay [0,0]:urgent { get(Medium_queue, 0, 2); }
    /* Receiver: drops the event, as it fires no transition */
    from Ready to Ready:
      when (!busy && running && peek(Receiver_queue, 0) != no_event && Receiver_state != Receiver_Delivering && !Receiver_reacts) delay [0,0]:urgent { get(Receiver_queue, 0, 2); }
  }

  process Sender_timer_clock {
    stateset timer_off, after_1;
    to timer_off: { }
    from timer_off to after_1:
      when (!busy && Sender_timer == 1) delay [0,0]:urgent { Sender_timer = ticking; }
    from after_1 to timer_off:
      when (!busy && Sender_timer != ticking) delay [0,0]:urgent { }
    from after_1 to timer_off:
      when (!busy && Sender_timer == ticking) delay [1,1]:urgent { Sender_timer = 0; }
  }

  main { Sender || Medium || Receiver || Runtime || Sender_timer_clock }

  prop {
    Sender.ready;
    Sender.waiting;
    Receiver.delivering;
    within_bounds_state: !busy && run_phase == phase_failed;
    deadlock_free_state: !busy && running && system_deadlocked;
    all_reachable_1_state: fired == fired_Sender_initial_to_Ready;
    all_reachable_2_state: fired == fired_Sender_Ready_to_Waiting;
    all_reachable_3_state: fired == fired_Sender_Waiting_to_Waiting;
    all_reachable_4_state: fired == fired_Sender_Waiting_to_Ready;
    all_reachable_5_state: fired == fired_Medium_initial_to_Idle;
    all_reachable_6_state: fired == fired_Medium_Idle_to_Idle;
    all_reachable_7_state: fired == fired_Medium_Idle_to_Idle_2;
    all_reachable_8_state: fired == fired_Medium_Idle_to_Idle_3;
    all_reachable_9_state: fired == fired_Medium_Idle_to_Idle_4;
    all_reachable_10_state: fired == fired_Receiver_initial_to_Listening;
    all_reachable_11_state: fired == fired_Receiver_Listening_to_IsNew;
    all_reachable_12_state: fired == fired_Receiver_IsNew_to_Delivering;
    all_reachable_13_state: fired == fired_Receiver_IsNew_to_Listening;
    all_reachable_14_state: fired == fired_Receiver_Delivering_to_Listening;
    in_step_state: !busy && running && !(!Sender_ready || Sender_bit == Receiver_expected);
    delivers_state: !busy && running && Receiver_delivering;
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
    all_reachable_10: EF all_reachable_10_state;
    all_reachable_11: EF all_reachable_11_state;
    all_reachable_12: EF all_reachable_12_state;
    all_reachable_13: EF all_reachable_13_state;
    all_reachable_14: EF all_reachable_14_state;
    /* in_step: AG (ready -> bit == Receiver.expected) */
    in_step: AG !in_step_state;  /* for a bounded checker, false just if EF in_step_state */
    /* can_recover: AG (waiting -> EF ready) */
    /* IL cannot express this; NuSMV can. */
    /* delivers: EF delivering */
    delivers: EF delivers_state;
  }
}
