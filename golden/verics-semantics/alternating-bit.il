/* alternating-bit, translated by umlcheck. Change the model, not this file.
 * One unit of time here is 3 time units in the model.
 *
 * This is Verics-style IL: no IL checker can be had to run it. Its grammar is in umlcheck's docs/verics-il.md.
 */

alternating_bit_model {
  /* Names for numbers, which Runtime sets once */
  var int phase_starting;
  var int phase_running;
  var int phase_failed;
  var int no_state;
  var int Sender_Ready;
  var int Sender_Waiting;
  var int Medium_Idle;
  var int Receiver_Listening;
  var int Receiver_Delivering;
  var int no_event;
  var int Sender_ack;
  var int Medium_carryData;
  var int Medium_carryAck;
  var int Receiver_data;
  var int fired_Sender_initial_to_Ready;
  var int fired_Medium_initial_to_Idle;
  var int fired_Receiver_initial_to_Listening;
  var int fired_Sender_Waiting_to_Waiting;
  var int fired_Sender_Waiting_to_Ready;
  var int fired_Sender_Ready_to_Waiting;
  var int fired_Medium_Idle_to_Idle;
  var int fired_Medium_Idle_to_Idle_2;
  var int fired_Medium_Idle_to_Idle_3;
  var int fired_Medium_Idle_to_Idle_4;
  var int fired_Receiver_Delivering_to_Listening;
  var int fired_Receiver_Listening_to_IsNew;
  var int fired_Receiver_IsNew_to_Delivering;
  var int fired_Receiver_IsNew_to_Listening;
  var int ticking;

  buffer int Sender_ack_calls[1] size = 8;
  buffer int Medium_carryData_calls[1] size = 8;
  buffer int Medium_carryAck_calls[1] size = 8;
  buffer int Receiver_data_calls[1] size = 8;
  /* The system */
  var int run_phase;
  var bool busy;  /* the lock: a step is under way */
  var bool to_deliver;  /* a step has changed a buffer */
  var int fired;  /* the last transition that fired */
  /* Sender */
  var int Sender_state;
  var int Sender_bit;
  var int Sender_acked;
  var int Sender_timer;
  var int Sender_ack_buffer_length;
  var bool Sender_ack_buffer_held;
  var int Sender_ack_buffer_event;
  var int Sender_ack_buffer_acked;
  /* Medium */
  var int Medium_state;
  var int Medium_payload;
  var int Medium_carryData_buffer_length;
  var bool Medium_carryData_buffer_held;
  var int Medium_carryData_buffer_event;
  var int Medium_carryData_buffer_payload;
  var int Medium_carryAck_buffer_length;
  var bool Medium_carryAck_buffer_held;
  var int Medium_carryAck_buffer_event;
  var int Medium_carryAck_buffer_payload;
  /* Receiver */
  var int Receiver_state;
  var int Receiver_expected;
  var int Receiver_got;
  var int Receiver_data_buffer_length;
  var bool Receiver_data_buffer_held;
  var int Receiver_data_buffer_event;
  var int Receiver_data_buffer_got;


  process Sender {
    stateset not_started, Ready, Waiting;
    to not_started: { }
    from not_started to Ready:
      when (!busy && !to_deliver && Sender_state == Sender_Ready) delay [0,0]:urgent { }
    /* Sender: Waiting -> Waiting on after(3) / Medium.carryData(bit) */
    from Waiting to Waiting:
      when (!busy && !to_deliver && (run_phase == phase_running) && Sender_timer == 0 && Medium_carryData_buffer_length < 4) delay [0,0]:urgent { fired = fired_Sender_Waiting_to_Waiting; Sender_timer = -1; put(Medium_carryData_calls[0], Medium_carryData); put(Medium_carryData_calls[0], Sender_bit); Medium_carryData_buffer_length = Medium_carryData_buffer_length + 1; Sender_state = Sender_Waiting; Sender_timer = 1; to_deliver = true; }
    /* Sender: Waiting -> Ready on ack(acked) [acked == bit] / bit = 1 - bit */
    from Waiting to Ready:
      when (!busy && !to_deliver && (run_phase == phase_running) && Sender_ack_buffer_length > 0 && Sender_ack_buffer_acked == Sender_bit) delay [0,0]:urgent { Sender_acked = Sender_ack_buffer_acked; Sender_ack_buffer_event = 0; Sender_ack_buffer_acked = 0; Sender_ack_buffer_held = false; Sender_ack_buffer_length = Sender_ack_buffer_length - 1; fired = fired_Sender_Waiting_to_Ready; Sender_timer = -1; Sender_bit = 1 - Sender_bit; Sender_state = Sender_Ready; Sender_acked = 0; to_deliver = true; }
    /* Sender: takes the input submit */
    /* Sender: Ready -> Waiting on submit / Medium.carryData(bit) */
    from Ready to Waiting:
      when (!busy && !to_deliver && (run_phase == phase_running) && Medium_carryData_buffer_length < 4 && (!((Sender_ack_buffer_length > 0 && Sender_state == Sender_Waiting && Sender_ack_buffer_acked == Sender_bit) || (Medium_carryData_buffer_length > 0 && Medium_state == Medium_Idle && Receiver_data_buffer_length < 4) || (Medium_carryData_buffer_length > 0 && Medium_state == Medium_Idle) || (Medium_carryAck_buffer_length > 0 && Medium_state == Medium_Idle && Sender_ack_buffer_length < 4) || (Medium_carryAck_buffer_length > 0 && Medium_state == Medium_Idle) || Receiver_state == Receiver_Delivering || (Receiver_data_buffer_length > 0 && Receiver_state != Receiver_Delivering && Receiver_state == Receiver_Listening && Medium_carryAck_buffer_length < 4)))) { fired = fired_Sender_Ready_to_Waiting; put(Medium_carryData_calls[0], Medium_carryData); put(Medium_carryData_calls[0], Sender_bit); Medium_carryData_buffer_length = Medium_carryData_buffer_length + 1; Sender_state = Sender_Waiting; Sender_timer = 1; to_deliver = true; }
    prop {
      ready: Sender_state == Sender_Ready;
      waiting: Sender_state == Sender_Waiting;
    }
  }

  process Medium {
    stateset not_started, Idle;
    to not_started: { }
    from not_started to Idle:
      when (!busy && !to_deliver && Medium_state == Medium_Idle) delay [0,0]:urgent { }
    /* Medium: Idle -> Idle on carryData(payload) / Receiver.data(payload) */
    from Idle to Idle:
      when (!busy && !to_deliver && (run_phase == phase_running) && Medium_carryData_buffer_length > 0 && Receiver_data_buffer_length < 4) delay [0,0]:urgent { Medium_payload = Medium_carryData_buffer_payload; Medium_carryData_buffer_event = 0; Medium_carryData_buffer_payload = 0; Medium_carryData_buffer_held = false; Medium_carryData_buffer_length = Medium_carryData_buffer_length - 1; fired = fired_Medium_Idle_to_Idle; put(Receiver_data_calls[0], Receiver_data); put(Receiver_data_calls[0], Medium_payload); Receiver_data_buffer_length = Receiver_data_buffer_length + 1; Medium_state = Medium_Idle; Medium_payload = 0; to_deliver = true; }
    /* Medium: Idle -> Idle on carryData(payload) */
    from Idle to Idle:
      when (!busy && !to_deliver && (run_phase == phase_running) && Medium_carryData_buffer_length > 0) delay [0,0]:urgent { Medium_payload = Medium_carryData_buffer_payload; Medium_carryData_buffer_event = 0; Medium_carryData_buffer_payload = 0; Medium_carryData_buffer_held = false; Medium_carryData_buffer_length = Medium_carryData_buffer_length - 1; fired = fired_Medium_Idle_to_Idle_2; Medium_state = Medium_Idle; Medium_payload = 0; to_deliver = true; }
    /* Medium: Idle -> Idle on carryAck(payload) / Sender.ack(payload) */
    from Idle to Idle:
      when (!busy && !to_deliver && (run_phase == phase_running) && Medium_carryAck_buffer_length > 0 && Sender_ack_buffer_length < 4) delay [0,0]:urgent { Medium_payload = Medium_carryAck_buffer_payload; Medium_carryAck_buffer_event = 0; Medium_carryAck_buffer_payload = 0; Medium_carryAck_buffer_held = false; Medium_carryAck_buffer_length = Medium_carryAck_buffer_length - 1; fired = fired_Medium_Idle_to_Idle_3; put(Sender_ack_calls[0], Sender_ack); put(Sender_ack_calls[0], Medium_payload); Sender_ack_buffer_length = Sender_ack_buffer_length + 1; Medium_state = Medium_Idle; Medium_payload = 0; to_deliver = true; }
    /* Medium: Idle -> Idle on carryAck(payload) */
    from Idle to Idle:
      when (!busy && !to_deliver && (run_phase == phase_running) && Medium_carryAck_buffer_length > 0) delay [0,0]:urgent { Medium_payload = Medium_carryAck_buffer_payload; Medium_carryAck_buffer_event = 0; Medium_carryAck_buffer_payload = 0; Medium_carryAck_buffer_held = false; Medium_carryAck_buffer_length = Medium_carryAck_buffer_length - 1; fired = fired_Medium_Idle_to_Idle_4; Medium_state = Medium_Idle; Medium_payload = 0; to_deliver = true; }
  }

  process Receiver {
    stateset not_started, Listening, Delivering, from_Listening;
    to not_started: { }
    from not_started to Listening:
      when (!busy && !to_deliver && Receiver_state == Receiver_Listening) delay [0,0]:urgent { }
    /* Receiver: Delivering -> Listening */
    from Delivering to Listening:
      when (!busy && !to_deliver && (run_phase == phase_running)) delay [0,0]:urgent { fired = fired_Receiver_Delivering_to_Listening; Receiver_state = Receiver_Listening; }
    /* Receiver: Listening -> IsNew on data(got) / Medium.carryAck(got) */
    from Listening to from_Listening:
      when (!busy && !to_deliver && (run_phase == phase_running) && Receiver_data_buffer_length > 0 && Receiver_state != Receiver_Delivering && Medium_carryAck_buffer_length < 4) delay [0,0]:urgent { Receiver_got = Receiver_data_buffer_got; Receiver_data_buffer_event = 0; Receiver_data_buffer_got = 0; Receiver_data_buffer_held = false; Receiver_data_buffer_length = Receiver_data_buffer_length - 1; fired = fired_Receiver_Listening_to_IsNew; put(Medium_carryAck_calls[0], Medium_carryAck); put(Medium_carryAck_calls[0], Receiver_got); Medium_carryAck_buffer_length = Medium_carryAck_buffer_length + 1; to_deliver = true; busy = true; }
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
    to Ready: {
      phase_starting = 0;
      phase_running = 1;
      phase_failed = 2;
      no_state = 0;
      Sender_Ready = 1;
      Sender_Waiting = 2;
      Medium_Idle = 1;
      Receiver_Listening = 1;
      Receiver_Delivering = 2;
      no_event = 0;
      Sender_ack = 1;
      Medium_carryData = 1;
      Medium_carryAck = 2;
      Receiver_data = 1;
      fired_Sender_initial_to_Ready = 1;
      fired_Medium_initial_to_Idle = 2;
      fired_Receiver_initial_to_Listening = 3;
      fired_Sender_Waiting_to_Waiting = 4;
      fired_Sender_Waiting_to_Ready = 5;
      fired_Sender_Ready_to_Waiting = 6;
      fired_Medium_Idle_to_Idle = 7;
      fired_Medium_Idle_to_Idle_2 = 8;
      fired_Medium_Idle_to_Idle_3 = 9;
      fired_Medium_Idle_to_Idle_4 = 10;
      fired_Receiver_Delivering_to_Listening = 11;
      fired_Receiver_Listening_to_IsNew = 12;
      fired_Receiver_IsNew_to_Delivering = 13;
      fired_Receiver_IsNew_to_Listening = 14;
      ticking = 2;
      Sender_timer = -1;
    }
    /* The objects take their initial transitions. */
    /* Sender: (initial) -> Ready */
    from Ready to from_Ready:
      when (!busy && !to_deliver && run_phase == phase_starting) delay [0,0]:urgent { run_phase = phase_running; fired = fired_Sender_initial_to_Ready; Sender_state = Sender_Ready; busy = true; }
    /* Medium: (initial) -> Idle */
    from from_Ready to from_Ready_2:
      delay [0,0]:urgent { fired = fired_Medium_initial_to_Idle; Medium_state = Medium_Idle; }
    /* Receiver: (initial) -> Listening */
    from from_Ready_2 to Ready:
      delay [0,0]:urgent { fired = fired_Receiver_initial_to_Listening; Receiver_state = Receiver_Listening; busy = false; }
    prop {
      within_bounds_state: !busy && !to_deliver && run_phase == phase_failed;
      deadlock_free_state: !busy && !to_deliver && (run_phase == phase_running) && (((!((Sender_ack_buffer_length > 0 && Sender_state == Sender_Waiting && Sender_ack_buffer_acked == Sender_bit) || (Medium_carryData_buffer_length > 0 && Medium_state == Medium_Idle && Receiver_data_buffer_length < 4) || (Medium_carryData_buffer_length > 0 && Medium_state == Medium_Idle) || (Medium_carryAck_buffer_length > 0 && Medium_state == Medium_Idle && Sender_ack_buffer_length < 4) || (Medium_carryAck_buffer_length > 0 && Medium_state == Medium_Idle) || Receiver_state == Receiver_Delivering || (Receiver_data_buffer_length > 0 && Receiver_state != Receiver_Delivering && Receiver_state == Receiver_Listening && Medium_carryAck_buffer_length < 4))) && !(Sender_state == Sender_Waiting && Sender_timer == 0 && Medium_carryData_buffer_length < 4)) && Sender_timer <= 0 && !(Sender_state == Sender_Ready && Medium_carryData_buffer_length < 4));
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
      in_step_state: !busy && !to_deliver && (run_phase == phase_running) && !(!(Sender_state == Sender_Ready) || Sender_bit == Receiver_expected);
      delivers_state: !busy && !to_deliver && (run_phase == phase_running) && (Receiver_state == Receiver_Delivering);
    }
  }

  process Sender_timer_clock {
    stateset timer_off, after_1;
    to timer_off: { }
    from timer_off to after_1:
      when (!busy && !to_deliver && Sender_timer == 1) delay [0,0]:urgent { Sender_timer = ticking; }
    from after_1 to timer_off:
      when (!busy && !to_deliver && Sender_timer != ticking) delay [0,0]:urgent { }
    from after_1 to timer_off:
      when (!busy && !to_deliver && Sender_timer == ticking) delay [1,1]:urgent { Sender_timer = 0; }
  }

  process Delivery {
    stateset Ready, Visit__1, Visit__2, Visit__3, Visit__4, Visit__5;
    to Ready: { }
    from Ready to Visit__1:
      when (to_deliver && !busy) delay [0,0]:urgent { }
    from Visit__1 to Visit__2:
      when (Sender_ack_buffer_length > 4) delay [0,0]:urgent { run_phase = phase_failed; }
    from Visit__1 to Visit__2:
      when (Sender_ack_buffer_length == 0 || (Sender_ack_buffer_length <= 4 && Sender_ack_buffer_held)) delay [0,0]:urgent { }
    from Visit__1 to Visit__2:
      when (Sender_ack_buffer_length > 0 && Sender_ack_buffer_length <= 4 && !Sender_ack_buffer_held && get(Sender_ack_calls[0], Sender_ack_buffer_event) && get(Sender_ack_calls[0], Sender_ack_buffer_acked)) delay [0,0]:urgent { Sender_ack_buffer_held = true; }
    from Visit__2 to Visit__3:
      when (Medium_carryData_buffer_length > 4) delay [0,0]:urgent { run_phase = phase_failed; }
    from Visit__2 to Visit__3:
      when (Medium_carryData_buffer_length == 0 || (Medium_carryData_buffer_length <= 4 && Medium_carryData_buffer_held)) delay [0,0]:urgent { }
    from Visit__2 to Visit__3:
      when (Medium_carryData_buffer_length > 0 && Medium_carryData_buffer_length <= 4 && !Medium_carryData_buffer_held && get(Medium_carryData_calls[0], Medium_carryData_buffer_event) && get(Medium_carryData_calls[0], Medium_carryData_buffer_payload)) delay [0,0]:urgent { Medium_carryData_buffer_held = true; }
    from Visit__3 to Visit__4:
      when (Medium_carryAck_buffer_length > 4) delay [0,0]:urgent { run_phase = phase_failed; }
    from Visit__3 to Visit__4:
      when (Medium_carryAck_buffer_length == 0 || (Medium_carryAck_buffer_length <= 4 && Medium_carryAck_buffer_held)) delay [0,0]:urgent { }
    from Visit__3 to Visit__4:
      when (Medium_carryAck_buffer_length > 0 && Medium_carryAck_buffer_length <= 4 && !Medium_carryAck_buffer_held && get(Medium_carryAck_calls[0], Medium_carryAck_buffer_event) && get(Medium_carryAck_calls[0], Medium_carryAck_buffer_payload)) delay [0,0]:urgent { Medium_carryAck_buffer_held = true; }
    from Visit__4 to Visit__5:
      when (Receiver_data_buffer_length > 4) delay [0,0]:urgent { run_phase = phase_failed; }
    from Visit__4 to Visit__5:
      when (Receiver_data_buffer_length == 0 || (Receiver_data_buffer_length <= 4 && Receiver_data_buffer_held)) delay [0,0]:urgent { }
    from Visit__4 to Visit__5:
      when (Receiver_data_buffer_length > 0 && Receiver_data_buffer_length <= 4 && !Receiver_data_buffer_held && get(Receiver_data_calls[0], Receiver_data_buffer_event) && get(Receiver_data_calls[0], Receiver_data_buffer_got)) delay [0,0]:urgent { Receiver_data_buffer_held = true; }
    from Visit__5 to Ready:
      when (to_deliver) delay [0,0]:urgent { to_deliver = false; }
  }

  main { Sender || Medium || Receiver || Runtime || Sender_timer_clock || Delivery }

  prop {
    Sender.ready;
    Sender.waiting;
    Receiver.delivering;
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
    Runtime.in_step_state;
    Runtime.delivers_state;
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
/* formula all_reachable_10: EF Runtime_all_reachable_10_state; */
/* formula all_reachable_11: EF Runtime_all_reachable_11_state; */
/* formula all_reachable_12: EF Runtime_all_reachable_12_state; */
/* formula all_reachable_13: EF Runtime_all_reachable_13_state; */
/* formula all_reachable_14: EF Runtime_all_reachable_14_state; */
/* in_step: AG (ready -> bit == Receiver.expected) */
/* formula in_step: AG !Runtime_in_step_state; for a bounded checker, false just if EF Runtime_in_step_state */
/* can_recover: AG (waiting -> EF ready) */
/* IL cannot express this; NuSMV can. */
/* delivers: EF delivering */
/* formula delivers: EF Runtime_delivers_state; */
