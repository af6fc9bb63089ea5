/* phone-call, translated by umlcheck. Change the model, not this file.
 * One unit of time here is 1 time unit in the model.
 *
 * This is Verics-style IL: no IL checker can be had to run it. Its grammar is in umlcheck's docs/verics-il.md.
 */

phone_call_model {
  /* Names for numbers, which Runtime sets once */
  var int phase_starting;
  var int phase_running;
  var int phase_failed;
  var int Caller_before_graph_f1;
  var int Caller_before_start;
  var int Caller_before_busy_Busy;
  var int Caller_before_ring_Ring;
  var int Caller_before_done_end;
  var int Caller_before_ref_f2;
  var int Caller_to_send_Off_hook_1;
  var int Caller_to_receive_Dial_tone_2;
  var int Caller_before_ref_f3;
  var int Caller_to_send_Number_3;
  var int Caller_after_outcome;
  var int Caller_before_ref_f4;
  var int Caller_to_receive_Busy_tone_4;
  var int Caller_before_ref_f5;
  var int Caller_to_receive_Ring_back_6;
  var int Caller_before_ref_f6;
  var int Caller_to_receive_Connected_8;
  var int Caller_before_ref_f7;
  var int Caller_to_send_On_hook_9;
  var int Caller_finished;
  var int Switch_before_graph_f1;
  var int Switch_before_start;
  var int Switch_before_busy_Busy;
  var int Switch_before_ring_Ring;
  var int Switch_before_done_end;
  var int Switch_before_ref_f2;
  var int Switch_to_receive_Off_hook_1;
  var int Switch_to_send_Dial_tone_2;
  var int Switch_before_ref_f3;
  var int Switch_to_receive_Number_3;
  var int Switch_after_outcome;
  var int Switch_before_ref_f4;
  var int Switch_to_send_Busy_tone_4;
  var int Switch_before_ref_f5;
  var int Switch_to_send_Ring_5;
  var int Switch_to_send_Ring_back_6;
  var int Switch_before_ref_f6;
  var int Switch_to_receive_Off_hook_7;
  var int Switch_to_send_Connected_8;
  var int Switch_before_ref_f7;
  var int Switch_to_receive_On_hook_9;
  var int Switch_to_send_Disconnected_10;
  var int Switch_finished;
  var int Callee_before_graph_f1;
  var int Callee_before_start;
  var int Callee_before_busy_Busy;
  var int Callee_before_ring_Ring;
  var int Callee_before_done_end;
  var int Callee_after_outcome;
  var int Callee_before_ref_f5;
  var int Callee_to_receive_Ring_5;
  var int Callee_before_ref_f6;
  var int Callee_to_send_Off_hook_7;
  var int Callee_before_ref_f7;
  var int Callee_to_receive_Disconnected_10;
  var int Callee_finished;

  /* The system */
  var int run_phase;
  var bool Off_hook_1_under_way;
  var bool Dial_tone_2_under_way;
  var bool Number_3_under_way;
  var bool Busy_tone_4_under_way;
  var bool Ring_5_under_way;
  var bool Ring_back_6_under_way;
  var bool Off_hook_7_under_way;
  var bool Connected_8_under_way;
  var bool On_hook_9_under_way;
  var bool Disconnected_10_under_way;
  var int following;  /* the processes that have yet to follow a joint step */
  /* Caller */
  var int Caller_at;
  /* Switch */
  var int Switch_at;
  /* Callee */
  var int Callee_at;


  process Caller {
    stateset before_graph_f1, before_start, before_busy_Busy, before_ring_Ring, before_done_end, before_ref_f2, to_send_Off_hook_1, to_receive_Dial_tone_2, before_ref_f3, to_send_Number_3, after_outcome, before_ref_f4, to_receive_Busy_tone_4, before_ref_f5, to_receive_Ring_back_6, before_ref_f6, to_receive_Connected_8, before_ref_f7, to_send_On_hook_9, finished;
    to before_graph_f1: { }
    /* graph f1: begins */
    from before_graph_f1 to before_start:
      when (following == 0 && (run_phase == phase_running) && Switch_at == Switch_before_graph_f1 && Callee_at == Callee_before_graph_f1) delay [0,0]:urgent { Caller_at = Caller_before_start; Switch_at = Switch_before_start; Callee_at = Callee_before_start; following = 2; }
    /* graph f1: comes to (start) */
    from before_start to before_ref_f2:
      when (following == 0 && (run_phase == phase_running) && Switch_at == Switch_before_start && Callee_at == Callee_before_start) delay [0,0]:urgent { Caller_at = Caller_before_ref_f2; Switch_at = Switch_before_ref_f2; Callee_at = Callee_after_outcome; following = 2; }
    /* ref f2: begins */
    from before_ref_f2 to to_send_Off_hook_1:
      when (following == 0 && (run_phase == phase_running) && Switch_at == Switch_before_ref_f2) delay [0,0]:urgent { Caller_at = Caller_to_send_Off_hook_1; Switch_at = Switch_to_receive_Off_hook_1; following = 1; }
    /* Caller: sends message 1 `off_hook` to Switch */
    from to_send_Off_hook_1 to to_receive_Dial_tone_2:
      when (following == 0 && (run_phase == phase_running)) delay [0,0]:urgent { Off_hook_1_under_way = true; Caller_at = Caller_to_receive_Dial_tone_2; }
    /* Switch -> Caller: message 2 `dial_tone` */
    from to_receive_Dial_tone_2 to before_ref_f3:
      when (following == 0 && (run_phase == phase_running) && Dial_tone_2_under_way) delay [0,0]:urgent { Dial_tone_2_under_way = false; Caller_at = Caller_before_ref_f3; }
    /* ref f3: begins */
    from before_ref_f3 to to_send_Number_3:
      when (following == 0 && (run_phase == phase_running) && Switch_at == Switch_before_ref_f3) delay [0,0]:urgent { Caller_at = Caller_to_send_Number_3; Switch_at = Switch_to_receive_Number_3; following = 1; }
    /* Caller: sends message 3 `number(4711)` to Switch */
    from to_send_Number_3 to after_outcome:
      when (following == 0 && (run_phase == phase_running)) delay [0,0]:urgent { Number_3_under_way = true; Caller_at = Caller_after_outcome; }
    /* graph f1: chooses busy (Busy) */
    from after_outcome to before_busy_Busy:
      when (following == 0 && (run_phase == phase_running) && Switch_at == Switch_after_outcome && Callee_at == Callee_after_outcome) delay [0,0]:urgent { Caller_at = Caller_before_busy_Busy; Switch_at = Switch_before_busy_Busy; Callee_at = Callee_before_busy_Busy; following = 2; }
    /* graph f1: chooses ring (Ring) */
    from after_outcome to before_ring_Ring:
      when (following == 0 && (run_phase == phase_running) && Switch_at == Switch_after_outcome && Callee_at == Callee_after_outcome) delay [0,0]:urgent { Caller_at = Caller_before_ring_Ring; Switch_at = Switch_before_ring_Ring; Callee_at = Callee_before_ring_Ring; following = 2; }
    /* graph f1: comes to busy (Busy) */
    from before_busy_Busy to before_ref_f4:
      when (following == 0 && (run_phase == phase_running) && Switch_at == Switch_before_busy_Busy && Callee_at == Callee_before_busy_Busy) delay [0,0]:urgent { Caller_at = Caller_before_ref_f4; Switch_at = Switch_before_ref_f4; Callee_at = Callee_before_done_end; following = 2; }
    /* ref f4: begins */
    from before_ref_f4 to to_receive_Busy_tone_4:
      when (following == 0 && (run_phase == phase_running) && Switch_at == Switch_before_ref_f4) delay [0,0]:urgent { Caller_at = Caller_to_receive_Busy_tone_4; Switch_at = Switch_to_send_Busy_tone_4; following = 1; }
    /* Switch -> Caller: message 4 `busy_tone` */
    from to_receive_Busy_tone_4 to before_done_end:
      when (following == 0 && (run_phase == phase_running) && Busy_tone_4_under_way) delay [0,0]:urgent { Busy_tone_4_under_way = false; Caller_at = Caller_before_done_end; }
    /* graph f1: comes to ring (Ring) */
    from before_ring_Ring to before_ref_f5:
      when (following == 0 && (run_phase == phase_running) && Switch_at == Switch_before_ring_Ring && Callee_at == Callee_before_ring_Ring) delay [0,0]:urgent { Caller_at = Caller_before_ref_f5; Switch_at = Switch_before_ref_f5; Callee_at = Callee_before_ref_f5; following = 2; }
    /* ref f5: begins */
    from before_ref_f5 to to_receive_Ring_back_6:
      when (following == 0 && (run_phase == phase_running) && Switch_at == Switch_before_ref_f5 && Callee_at == Callee_before_ref_f5) delay [0,0]:urgent { Caller_at = Caller_to_receive_Ring_back_6; Switch_at = Switch_to_send_Ring_5; Callee_at = Callee_to_receive_Ring_5; following = 2; }
    /* Switch -> Caller: message 6 `ring_back` */
    from to_receive_Ring_back_6 to before_ref_f6:
      when (following == 0 && (run_phase == phase_running) && Ring_back_6_under_way) delay [0,0]:urgent { Ring_back_6_under_way = false; Caller_at = Caller_before_ref_f6; }
    /* ref f6: begins */
    from before_ref_f6 to to_receive_Connected_8:
      when (following == 0 && (run_phase == phase_running) && Switch_at == Switch_before_ref_f6 && Callee_at == Callee_before_ref_f6) delay [0,0]:urgent { Caller_at = Caller_to_receive_Connected_8; Switch_at = Switch_to_receive_Off_hook_7; Callee_at = Callee_to_send_Off_hook_7; following = 2; }
    /* Switch -> Caller: message 8 `connected` */
    from to_receive_Connected_8 to before_ref_f7:
      when (following == 0 && (run_phase == phase_running) && Connected_8_under_way) delay [0,0]:urgent { Connected_8_under_way = false; Caller_at = Caller_before_ref_f7; }
    /* ref f7: begins */
    from before_ref_f7 to to_send_On_hook_9:
      when (following == 0 && (run_phase == phase_running) && Switch_at == Switch_before_ref_f7 && Callee_at == Callee_before_ref_f7) delay [0,0]:urgent { Caller_at = Caller_to_send_On_hook_9; Switch_at = Switch_to_receive_On_hook_9; Callee_at = Callee_to_receive_Disconnected_10; following = 2; }
    /* Caller: sends message 9 `on_hook` to Switch */
    from to_send_On_hook_9 to before_done_end:
      when (following == 0 && (run_phase == phase_running)) delay [0,0]:urgent { On_hook_9_under_way = true; Caller_at = Caller_before_done_end; }
    /* graph f1: comes to done (end) */
    from before_done_end to finished:
      when (following == 0 && (run_phase == phase_running) && Switch_at == Switch_before_done_end && Callee_at == Callee_before_done_end) delay [0,0]:urgent { Caller_at = Caller_finished; Switch_at = Switch_finished; Callee_at = Callee_finished; following = 2; }
  }

  process Switch {
    stateset before_graph_f1, before_start, before_busy_Busy, before_ring_Ring, before_done_end, before_ref_f2, to_receive_Off_hook_1, to_send_Dial_tone_2, before_ref_f3, to_receive_Number_3, after_outcome, before_ref_f4, to_send_Busy_tone_4, before_ref_f5, to_send_Ring_5, to_send_Ring_back_6, before_ref_f6, to_receive_Off_hook_7, to_send_Connected_8, before_ref_f7, to_receive_On_hook_9, to_send_Disconnected_10, finished;
    to before_graph_f1: { }
    from before_graph_f1 to before_start:
      when (Switch_at == Switch_before_start) delay [0,0]:urgent { following = following - 1; }
    from before_start to before_ref_f2:
      when (Switch_at == Switch_before_ref_f2) delay [0,0]:urgent { following = following - 1; }
    from before_ref_f2 to to_receive_Off_hook_1:
      when (Switch_at == Switch_to_receive_Off_hook_1) delay [0,0]:urgent { following = following - 1; }
    from before_ref_f3 to to_receive_Number_3:
      when (Switch_at == Switch_to_receive_Number_3) delay [0,0]:urgent { following = following - 1; }
    from after_outcome to before_busy_Busy:
      when (Switch_at == Switch_before_busy_Busy) delay [0,0]:urgent { following = following - 1; }
    from after_outcome to before_ring_Ring:
      when (Switch_at == Switch_before_ring_Ring) delay [0,0]:urgent { following = following - 1; }
    from before_busy_Busy to before_ref_f4:
      when (Switch_at == Switch_before_ref_f4) delay [0,0]:urgent { following = following - 1; }
    from before_ref_f4 to to_send_Busy_tone_4:
      when (Switch_at == Switch_to_send_Busy_tone_4) delay [0,0]:urgent { following = following - 1; }
    from before_ring_Ring to before_ref_f5:
      when (Switch_at == Switch_before_ref_f5) delay [0,0]:urgent { following = following - 1; }
    from before_ref_f5 to to_send_Ring_5:
      when (Switch_at == Switch_to_send_Ring_5) delay [0,0]:urgent { following = following - 1; }
    from before_ref_f6 to to_receive_Off_hook_7:
      when (Switch_at == Switch_to_receive_Off_hook_7) delay [0,0]:urgent { following = following - 1; }
    from before_ref_f7 to to_receive_On_hook_9:
      when (Switch_at == Switch_to_receive_On_hook_9) delay [0,0]:urgent { following = following - 1; }
    from before_done_end to finished:
      when (Switch_at == Switch_finished) delay [0,0]:urgent { following = following - 1; }
    /* Caller -> Switch: message 1 `off_hook` */
    from to_receive_Off_hook_1 to to_send_Dial_tone_2:
      when (following == 0 && (run_phase == phase_running) && Off_hook_1_under_way) delay [0,0]:urgent { Off_hook_1_under_way = false; Switch_at = Switch_to_send_Dial_tone_2; }
    /* Switch: sends message 2 `dial_tone` to Caller */
    from to_send_Dial_tone_2 to before_ref_f3:
      when (following == 0 && (run_phase == phase_running)) delay [0,0]:urgent { Dial_tone_2_under_way = true; Switch_at = Switch_before_ref_f3; }
    /* Caller -> Switch: message 3 `number(4711)` */
    from to_receive_Number_3 to after_outcome:
      when (following == 0 && (run_phase == phase_running) && Number_3_under_way) delay [0,0]:urgent { Number_3_under_way = false; Switch_at = Switch_after_outcome; }
    /* Switch: sends message 4 `busy_tone` to Caller */
    from to_send_Busy_tone_4 to before_done_end:
      when (following == 0 && (run_phase == phase_running)) delay [0,0]:urgent { Busy_tone_4_under_way = true; Switch_at = Switch_before_done_end; }
    /* Switch: sends message 5 `ring` to Callee */
    from to_send_Ring_5 to to_send_Ring_back_6:
      when (following == 0 && (run_phase == phase_running)) delay [0,0]:urgent { Ring_5_under_way = true; Switch_at = Switch_to_send_Ring_back_6; }
    /* Switch: sends message 6 `ring_back` to Caller */
    from to_send_Ring_back_6 to before_ref_f6:
      when (following == 0 && (run_phase == phase_running)) delay [0,0]:urgent { Ring_back_6_under_way = true; Switch_at = Switch_before_ref_f6; }
    /* Callee -> Switch: message 7 `off_hook` */
    from to_receive_Off_hook_7 to to_send_Connected_8:
      when (following == 0 && (run_phase == phase_running) && Off_hook_7_under_way) delay [0,0]:urgent { Off_hook_7_under_way = false; Switch_at = Switch_to_send_Connected_8; }
    /* Switch: sends message 8 `connected` to Caller */
    from to_send_Connected_8 to before_ref_f7:
      when (following == 0 && (run_phase == phase_running)) delay [0,0]:urgent { Connected_8_under_way = true; Switch_at = Switch_before_ref_f7; }
    /* Caller -> Switch: message 9 `on_hook` */
    from to_receive_On_hook_9 to to_send_Disconnected_10:
      when (following == 0 && (run_phase == phase_running) && On_hook_9_under_way) delay [0,0]:urgent { On_hook_9_under_way = false; Switch_at = Switch_to_send_Disconnected_10; }
    /* Switch: sends message 10 `disconnected` to Callee */
    from to_send_Disconnected_10 to before_done_end:
      when (following == 0 && (run_phase == phase_running)) delay [0,0]:urgent { Disconnected_10_under_way = true; Switch_at = Switch_before_done_end; }
  }

  process Callee {
    stateset before_graph_f1, before_start, before_busy_Busy, before_ring_Ring, before_done_end, after_outcome, before_ref_f5, to_receive_Ring_5, before_ref_f6, to_send_Off_hook_7, before_ref_f7, to_receive_Disconnected_10, finished;
    to before_graph_f1: { }
    from before_graph_f1 to before_start:
      when (Callee_at == Callee_before_start) delay [0,0]:urgent { following = following - 1; }
    from before_start to after_outcome:
      when (Callee_at == Callee_after_outcome) delay [0,0]:urgent { following = following - 1; }
    from after_outcome to before_busy_Busy:
      when (Callee_at == Callee_before_busy_Busy) delay [0,0]:urgent { following = following - 1; }
    from after_outcome to before_ring_Ring:
      when (Callee_at == Callee_before_ring_Ring) delay [0,0]:urgent { following = following - 1; }
    from before_busy_Busy to before_done_end:
      when (Callee_at == Callee_before_done_end) delay [0,0]:urgent { following = following - 1; }
    from before_ring_Ring to before_ref_f5:
      when (Callee_at == Callee_before_ref_f5) delay [0,0]:urgent { following = following - 1; }
    from before_ref_f5 to to_receive_Ring_5:
      when (Callee_at == Callee_to_receive_Ring_5) delay [0,0]:urgent { following = following - 1; }
    from before_ref_f6 to to_send_Off_hook_7:
      when (Callee_at == Callee_to_send_Off_hook_7) delay [0,0]:urgent { following = following - 1; }
    from before_ref_f7 to to_receive_Disconnected_10:
      when (Callee_at == Callee_to_receive_Disconnected_10) delay [0,0]:urgent { following = following - 1; }
    from before_done_end to finished:
      when (Callee_at == Callee_finished) delay [0,0]:urgent { following = following - 1; }
    /* Switch -> Callee: message 5 `ring` */
    from to_receive_Ring_5 to before_ref_f6:
      when (following == 0 && (run_phase == phase_running) && Ring_5_under_way) delay [0,0]:urgent { Ring_5_under_way = false; Callee_at = Callee_before_ref_f6; }
    /* Callee: sends message 7 `off_hook` to Switch */
    from to_send_Off_hook_7 to before_ref_f7:
      when (following == 0 && (run_phase == phase_running)) delay [0,0]:urgent { Off_hook_7_under_way = true; Callee_at = Callee_before_ref_f7; }
    /* Switch -> Callee: message 10 `disconnected` */
    from to_receive_Disconnected_10 to before_done_end:
      when (following == 0 && (run_phase == phase_running) && Disconnected_10_under_way) delay [0,0]:urgent { Disconnected_10_under_way = false; Callee_at = Callee_before_done_end; }
  }

  process Runtime {
    stateset Ready;
    to Ready: {
      phase_starting = 0;
      phase_running = 1;
      phase_failed = 2;
      Caller_before_graph_f1 = 0;
      Caller_before_start = 1;
      Caller_before_busy_Busy = 2;
      Caller_before_ring_Ring = 3;
      Caller_before_done_end = 4;
      Caller_before_ref_f2 = 5;
      Caller_to_send_Off_hook_1 = 6;
      Caller_to_receive_Dial_tone_2 = 7;
      Caller_before_ref_f3 = 8;
      Caller_to_send_Number_3 = 9;
      Caller_after_outcome = 10;
      Caller_before_ref_f4 = 11;
      Caller_to_receive_Busy_tone_4 = 12;
      Caller_before_ref_f5 = 13;
      Caller_to_receive_Ring_back_6 = 14;
      Caller_before_ref_f6 = 15;
      Caller_to_receive_Connected_8 = 16;
      Caller_before_ref_f7 = 17;
      Caller_to_send_On_hook_9 = 18;
      Caller_finished = 19;
      Switch_before_graph_f1 = 0;
      Switch_before_start = 1;
      Switch_before_busy_Busy = 2;
      Switch_before_ring_Ring = 3;
      Switch_before_done_end = 4;
      Switch_before_ref_f2 = 5;
      Switch_to_receive_Off_hook_1 = 6;
      Switch_to_send_Dial_tone_2 = 7;
      Switch_before_ref_f3 = 8;
      Switch_to_receive_Number_3 = 9;
      Switch_after_outcome = 10;
      Switch_before_ref_f4 = 11;
      Switch_to_send_Busy_tone_4 = 12;
      Switch_before_ref_f5 = 13;
      Switch_to_send_Ring_5 = 14;
      Switch_to_send_Ring_back_6 = 15;
      Switch_before_ref_f6 = 16;
      Switch_to_receive_Off_hook_7 = 17;
      Switch_to_send_Connected_8 = 18;
      Switch_before_ref_f7 = 19;
      Switch_to_receive_On_hook_9 = 20;
      Switch_to_send_Disconnected_10 = 21;
      Switch_finished = 22;
      Callee_before_graph_f1 = 0;
      Callee_before_start = 1;
      Callee_before_busy_Busy = 2;
      Callee_before_ring_Ring = 3;
      Callee_before_done_end = 4;
      Callee_after_outcome = 5;
      Callee_before_ref_f5 = 6;
      Callee_to_receive_Ring_5 = 7;
      Callee_before_ref_f6 = 8;
      Callee_to_send_Off_hook_7 = 9;
      Callee_before_ref_f7 = 10;
      Callee_to_receive_Disconnected_10 = 11;
      Callee_finished = 12;
    }
    /* The inputs get their values. */
    from Ready to Ready:
      when (following == 0 && run_phase == phase_starting) delay [0,0]:urgent { run_phase = phase_running; }
    prop {
      within_bounds_state: run_phase == phase_failed;
      deadlock_free_state: (run_phase == phase_running) && ((!((Caller_at == Caller_before_graph_f1 && Switch_at == Switch_before_graph_f1 && Callee_at == Callee_before_graph_f1) || (Caller_at == Caller_before_start && Switch_at == Switch_before_start && Callee_at == Callee_before_start) || (Caller_at == Caller_before_ref_f2 && Switch_at == Switch_before_ref_f2) || Caller_at == Caller_to_send_Off_hook_1 || (Caller_at == Caller_to_receive_Dial_tone_2 && Dial_tone_2_under_way) || (Caller_at == Caller_before_ref_f3 && Switch_at == Switch_before_ref_f3) || Caller_at == Caller_to_send_Number_3 || (Caller_at == Caller_after_outcome && Switch_at == Switch_after_outcome && Callee_at == Callee_after_outcome) || (Caller_at == Caller_before_busy_Busy && Switch_at == Switch_before_busy_Busy && Callee_at == Callee_before_busy_Busy) || (Caller_at == Caller_before_ref_f4 && Switch_at == Switch_before_ref_f4) || (Caller_at == Caller_to_receive_Busy_tone_4 && Busy_tone_4_under_way) || (Caller_at == Caller_before_ring_Ring && Switch_at == Switch_before_ring_Ring && Callee_at == Callee_before_ring_Ring) || (Caller_at == Caller_before_ref_f5 && Switch_at == Switch_before_ref_f5 && Callee_at == Callee_before_ref_f5) || (Caller_at == Caller_to_receive_Ring_back_6 && Ring_back_6_under_way) || (Caller_at == Caller_before_ref_f6 && Switch_at == Switch_before_ref_f6 && Callee_at == Callee_before_ref_f6) || (Caller_at == Caller_to_receive_Connected_8 && Connected_8_under_way) || (Caller_at == Caller_before_ref_f7 && Switch_at == Switch_before_ref_f7 && Callee_at == Callee_before_ref_f7) || Caller_at == Caller_to_send_On_hook_9 || (Caller_at == Caller_before_done_end && Switch_at == Switch_before_done_end && Callee_at == Callee_before_done_end)) && !((Switch_at == Switch_to_receive_Off_hook_1 && Off_hook_1_under_way) || Switch_at == Switch_to_send_Dial_tone_2 || (Switch_at == Switch_to_receive_Number_3 && Number_3_under_way) || Switch_at == Switch_to_send_Busy_tone_4 || Switch_at == Switch_to_send_Ring_5 || Switch_at == Switch_to_send_Ring_back_6 || (Switch_at == Switch_to_receive_Off_hook_7 && Off_hook_7_under_way) || Switch_at == Switch_to_send_Connected_8 || (Switch_at == Switch_to_receive_On_hook_9 && On_hook_9_under_way) || Switch_at == Switch_to_send_Disconnected_10) && !((Callee_at == Callee_to_receive_Ring_5 && Ring_5_under_way) || Callee_at == Callee_to_send_Off_hook_7 || (Callee_at == Callee_to_receive_Disconnected_10 && Disconnected_10_under_way))) && !(Caller_at == Caller_finished && Switch_at == Switch_finished && Callee_at == Callee_finished));
    }
  }

  main { Caller || Switch || Callee || Runtime }

  prop {
    Runtime.within_bounds_state;
    Runtime.deadlock_free_state;
  }
}

/* within-bounds: no queue overflows, no variable leaves its range, and no step goes wrong */
/* formula within_bounds: AG !Runtime_within_bounds_state; for a bounded checker, false just if EF Runtime_within_bounds_state */
/* deadlock-free: the lifelines never get stuck before all have finished */
/* formula deadlock_free: AG !Runtime_deadlock_free_state; for a bounded checker, false just if EF Runtime_deadlock_free_state */
