/* phone-call, translated by umlcheck. Change the model, not this file.
 * One unit of time here is 1 time unit in the model.
 *
 * To check one property, and to replay the trail if there is an error:
 *   spin -a phone-call.pml && gcc -O2 -o pan pan.c
 *   ./pan -a -n -m1000000 -N within_bounds
 *   ./pan -r -S -N within_bounds
 * With "max search depth too small", "errors: 0" proves nothing: raise -m.
 */

#define phase_starting 0
#define phase_running 1
#define phase_failed 2
#define Caller_before_graph_f1 0
#define Switch_before_graph_f1 0
#define Callee_before_graph_f1 0

/* Spin numbers these from the last, which is 1. */
mtype:Caller_at_type = { Caller_finished, Caller_to_send_On_hook_9, Caller_before_ref_f7, Caller_to_receive_Connected_8, Caller_before_ref_f6, Caller_to_receive_Ring_back_6, Caller_before_ref_f5, Caller_to_receive_Busy_tone_4, Caller_before_ref_f4, Caller_after_outcome, Caller_to_send_Number_3, Caller_before_ref_f3, Caller_to_receive_Dial_tone_2, Caller_to_send_Off_hook_1, Caller_before_ref_f2, Caller_before_done_end, Caller_before_ring_Ring, Caller_before_busy_Busy, Caller_before_start };
mtype:Switch_at_type = { Switch_finished, Switch_to_send_Disconnected_10, Switch_to_receive_On_hook_9, Switch_before_ref_f7, Switch_to_send_Connected_8, Switch_to_receive_Off_hook_7, Switch_before_ref_f6, Switch_to_send_Ring_back_6, Switch_to_send_Ring_5, Switch_before_ref_f5, Switch_to_send_Busy_tone_4, Switch_before_ref_f4, Switch_after_outcome, Switch_to_receive_Number_3, Switch_before_ref_f3, Switch_to_send_Dial_tone_2, Switch_to_receive_Off_hook_1, Switch_before_ref_f2, Switch_before_done_end, Switch_before_ring_Ring, Switch_before_busy_Busy, Switch_before_start };
mtype:Callee_at_type = { Callee_finished, Callee_to_receive_Disconnected_10, Callee_before_ref_f7, Callee_to_send_Off_hook_7, Callee_before_ref_f6, Callee_to_receive_Ring_5, Callee_before_ref_f5, Callee_after_outcome, Callee_before_done_end, Callee_before_ring_Ring, Callee_before_busy_Busy, Callee_before_start };

/* The system */
byte run_phase = phase_starting;
bool Off_hook_1_under_way = false;
bool Dial_tone_2_under_way = false;
bool Number_3_under_way = false;
bool Busy_tone_4_under_way = false;
bool Ring_5_under_way = false;
bool Ring_back_6_under_way = false;
bool Off_hook_7_under_way = false;
bool Connected_8_under_way = false;
bool On_hook_9_under_way = false;
bool Disconnected_10_under_way = false;

/* Caller */
mtype:Caller_at_type Caller_at = Caller_before_graph_f1;

/* Switch */
mtype:Switch_at_type Switch_at = Switch_before_graph_f1;

/* Callee */
mtype:Callee_at_type Callee_at = Callee_before_graph_f1;

#define running (run_phase == phase_running)
#define Caller_can_move ((Caller_at == Caller_before_graph_f1 && Switch_at == Switch_before_graph_f1 && Callee_at == Callee_before_graph_f1) || (Caller_at == Caller_before_start && Switch_at == Switch_before_start && Callee_at == Callee_before_start) || (Caller_at == Caller_before_ref_f2 && Switch_at == Switch_before_ref_f2) || Caller_at == Caller_to_send_Off_hook_1 || (Caller_at == Caller_to_receive_Dial_tone_2 && Dial_tone_2_under_way) || (Caller_at == Caller_before_ref_f3 && Switch_at == Switch_before_ref_f3) || Caller_at == Caller_to_send_Number_3 || (Caller_at == Caller_after_outcome && Switch_at == Switch_after_outcome && Callee_at == Callee_after_outcome) || (Caller_at == Caller_before_busy_Busy && Switch_at == Switch_before_busy_Busy && Callee_at == Callee_before_busy_Busy) || (Caller_at == Caller_before_ref_f4 && Switch_at == Switch_before_ref_f4) || (Caller_at == Caller_to_receive_Busy_tone_4 && Busy_tone_4_under_way) || (Caller_at == Caller_before_ring_Ring && Switch_at == Switch_before_ring_Ring && Callee_at == Callee_before_ring_Ring) || (Caller_at == Caller_before_ref_f5 && Switch_at == Switch_before_ref_f5 && Callee_at == Callee_before_ref_f5) || (Caller_at == Caller_to_receive_Ring_back_6 && Ring_back_6_under_way) || (Caller_at == Caller_before_ref_f6 && Switch_at == Switch_before_ref_f6 && Callee_at == Callee_before_ref_f6) || (Caller_at == Caller_to_receive_Connected_8 && Connected_8_under_way) || (Caller_at == Caller_before_ref_f7 && Switch_at == Switch_before_ref_f7 && Callee_at == Callee_before_ref_f7) || Caller_at == Caller_to_send_On_hook_9 || (Caller_at == Caller_before_done_end && Switch_at == Switch_before_done_end && Callee_at == Callee_before_done_end))
#define Switch_can_move ((Switch_at == Switch_to_receive_Off_hook_1 && Off_hook_1_under_way) || Switch_at == Switch_to_send_Dial_tone_2 || (Switch_at == Switch_to_receive_Number_3 && Number_3_under_way) || Switch_at == Switch_to_send_Busy_tone_4 || Switch_at == Switch_to_send_Ring_5 || Switch_at == Switch_to_send_Ring_back_6 || (Switch_at == Switch_to_receive_Off_hook_7 && Off_hook_7_under_way) || Switch_at == Switch_to_send_Connected_8 || (Switch_at == Switch_to_receive_On_hook_9 && On_hook_9_under_way) || Switch_at == Switch_to_send_Disconnected_10)
#define Callee_can_move ((Callee_at == Callee_to_receive_Ring_5 && Ring_5_under_way) || Callee_at == Callee_to_send_Off_hook_7 || (Callee_at == Callee_to_receive_Disconnected_10 && Disconnected_10_under_way))
#define system_idle (!Caller_can_move && !Switch_can_move && !Callee_can_move)
#define system_deadlocked (system_idle && !(Caller_at == Caller_finished && Switch_at == Switch_finished && Callee_at == Callee_finished))

/* With spin -DSURVEY, a search prints what it reaches. */
#ifdef SURVEY
#define reach(name) c_code { static char is__seen; if (!is__seen) { is__seen = 1; puts("reached " #name); fflush(stdout); } }
#else
#define reach(name) skip
#endif

/* Each option is one indivisible step, so Spin stores one state for each state of the model. */
active proctype steps() {
end:
  do
  /* The inputs get their values. */
  :: d_step { run_phase == phase_starting ->
       printf("step system_starts\n");
       run_phase = phase_running;
     }

  :: d_step { Caller_at == Caller_before_graph_f1 && Switch_at == Switch_before_graph_f1 && Callee_at == Callee_before_graph_f1 && running ->
       printf("step graph_f1_begins\n");
       /* graph f1: begins */
       Caller_at = Caller_before_start;
       Switch_at = Switch_before_start;
       Callee_at = Callee_before_start;
     }

  :: d_step { Caller_at == Caller_before_start && Switch_at == Switch_before_start && Callee_at == Callee_before_start && running ->
       printf("step graph_f1_comes_to_start\n");
       /* graph f1: comes to (start) */
       Caller_at = Caller_before_ref_f2;
       Switch_at = Switch_before_ref_f2;
       Callee_at = Callee_after_outcome;
     }

  :: d_step { Caller_at == Caller_before_ref_f2 && Switch_at == Switch_before_ref_f2 && running ->
       printf("step ref_f2_begins\n");
       /* ref f2: begins */
       Caller_at = Caller_to_send_Off_hook_1;
       Switch_at = Switch_to_receive_Off_hook_1;
     }

  :: d_step { Caller_at == Caller_to_send_Off_hook_1 && running ->
       printf("step send_Off_hook_1\n");
       /* Caller: sends message 1 `off_hook` to Switch */
       Off_hook_1_under_way = true;
       Caller_at = Caller_to_receive_Dial_tone_2;
     }

  :: d_step { Switch_at == Switch_to_receive_Off_hook_1 && Off_hook_1_under_way && running ->
       printf("step receive_Off_hook_1\n");
       /* Caller -> Switch: message 1 `off_hook` */
       Off_hook_1_under_way = false;
       Switch_at = Switch_to_send_Dial_tone_2;
     }

  :: d_step { Switch_at == Switch_to_send_Dial_tone_2 && running ->
       printf("step send_Dial_tone_2\n");
       /* Switch: sends message 2 `dial_tone` to Caller */
       Dial_tone_2_under_way = true;
       Switch_at = Switch_before_ref_f3;
     }

  :: d_step { Caller_at == Caller_to_receive_Dial_tone_2 && Dial_tone_2_under_way && running ->
       printf("step receive_Dial_tone_2\n");
       /* Switch -> Caller: message 2 `dial_tone` */
       Dial_tone_2_under_way = false;
       Caller_at = Caller_before_ref_f3;
     }

  :: d_step { Caller_at == Caller_before_ref_f3 && Switch_at == Switch_before_ref_f3 && running ->
       printf("step ref_f3_begins\n");
       /* ref f3: begins */
       Caller_at = Caller_to_send_Number_3;
       Switch_at = Switch_to_receive_Number_3;
     }

  :: d_step { Caller_at == Caller_to_send_Number_3 && running ->
       printf("step send_Number_3\n");
       /* Caller: sends message 3 `number(4711)` to Switch */
       Number_3_under_way = true;
       Caller_at = Caller_after_outcome;
     }

  :: d_step { Switch_at == Switch_to_receive_Number_3 && Number_3_under_way && running ->
       printf("step receive_Number_3\n");
       /* Caller -> Switch: message 3 `number(4711)` */
       Number_3_under_way = false;
       Switch_at = Switch_after_outcome;
     }

  :: d_step { Caller_at == Caller_after_outcome && Switch_at == Switch_after_outcome && Callee_at == Callee_after_outcome && running ->
       printf("step graph_f1_chooses_busy_Busy\n");
       /* graph f1: chooses busy (Busy) */
       Caller_at = Caller_before_busy_Busy;
       Switch_at = Switch_before_busy_Busy;
       Callee_at = Callee_before_busy_Busy;
     }

  :: d_step { Caller_at == Caller_after_outcome && Switch_at == Switch_after_outcome && Callee_at == Callee_after_outcome && running ->
       printf("step graph_f1_chooses_ring_Ring\n");
       /* graph f1: chooses ring (Ring) */
       Caller_at = Caller_before_ring_Ring;
       Switch_at = Switch_before_ring_Ring;
       Callee_at = Callee_before_ring_Ring;
     }

  :: d_step { Caller_at == Caller_before_busy_Busy && Switch_at == Switch_before_busy_Busy && Callee_at == Callee_before_busy_Busy && running ->
       printf("step graph_f1_comes_to_busy_Busy\n");
       /* graph f1: comes to busy (Busy) */
       Caller_at = Caller_before_ref_f4;
       Switch_at = Switch_before_ref_f4;
       Callee_at = Callee_before_done_end;
     }

  :: d_step { Caller_at == Caller_before_ref_f4 && Switch_at == Switch_before_ref_f4 && running ->
       printf("step ref_f4_begins\n");
       /* ref f4: begins */
       Caller_at = Caller_to_receive_Busy_tone_4;
       Switch_at = Switch_to_send_Busy_tone_4;
     }

  :: d_step { Switch_at == Switch_to_send_Busy_tone_4 && running ->
       printf("step send_Busy_tone_4\n");
       /* Switch: sends message 4 `busy_tone` to Caller */
       Busy_tone_4_under_way = true;
       Switch_at = Switch_before_done_end;
     }

  :: d_step { Caller_at == Caller_to_receive_Busy_tone_4 && Busy_tone_4_under_way && running ->
       printf("step receive_Busy_tone_4\n");
       /* Switch -> Caller: message 4 `busy_tone` */
       Busy_tone_4_under_way = false;
       Caller_at = Caller_before_done_end;
     }

  :: d_step { Caller_at == Caller_before_ring_Ring && Switch_at == Switch_before_ring_Ring && Callee_at == Callee_before_ring_Ring && running ->
       printf("step graph_f1_comes_to_ring_Ring\n");
       /* graph f1: comes to ring (Ring) */
       Caller_at = Caller_before_ref_f5;
       Switch_at = Switch_before_ref_f5;
       Callee_at = Callee_before_ref_f5;
     }

  :: d_step { Caller_at == Caller_before_ref_f5 && Switch_at == Switch_before_ref_f5 && Callee_at == Callee_before_ref_f5 && running ->
       printf("step ref_f5_begins\n");
       /* ref f5: begins */
       Caller_at = Caller_to_receive_Ring_back_6;
       Switch_at = Switch_to_send_Ring_5;
       Callee_at = Callee_to_receive_Ring_5;
     }

  :: d_step { Switch_at == Switch_to_send_Ring_5 && running ->
       printf("step send_Ring_5\n");
       /* Switch: sends message 5 `ring` to Callee */
       Ring_5_under_way = true;
       Switch_at = Switch_to_send_Ring_back_6;
     }

  :: d_step { Callee_at == Callee_to_receive_Ring_5 && Ring_5_under_way && running ->
       printf("step receive_Ring_5\n");
       /* Switch -> Callee: message 5 `ring` */
       Ring_5_under_way = false;
       Callee_at = Callee_before_ref_f6;
     }

  :: d_step { Switch_at == Switch_to_send_Ring_back_6 && running ->
       printf("step send_Ring_back_6\n");
       /* Switch: sends message 6 `ring_back` to Caller */
       Ring_back_6_under_way = true;
       Switch_at = Switch_before_ref_f6;
     }

  :: d_step { Caller_at == Caller_to_receive_Ring_back_6 && Ring_back_6_under_way && running ->
       printf("step receive_Ring_back_6\n");
       /* Switch -> Caller: message 6 `ring_back` */
       Ring_back_6_under_way = false;
       Caller_at = Caller_before_ref_f6;
     }

  :: d_step { Caller_at == Caller_before_ref_f6 && Switch_at == Switch_before_ref_f6 && Callee_at == Callee_before_ref_f6 && running ->
       printf("step ref_f6_begins\n");
       /* ref f6: begins */
       Caller_at = Caller_to_receive_Connected_8;
       Switch_at = Switch_to_receive_Off_hook_7;
       Callee_at = Callee_to_send_Off_hook_7;
     }

  :: d_step { Callee_at == Callee_to_send_Off_hook_7 && running ->
       printf("step send_Off_hook_7\n");
       /* Callee: sends message 7 `off_hook` to Switch */
       Off_hook_7_under_way = true;
       Callee_at = Callee_before_ref_f7;
     }

  :: d_step { Switch_at == Switch_to_receive_Off_hook_7 && Off_hook_7_under_way && running ->
       printf("step receive_Off_hook_7\n");
       /* Callee -> Switch: message 7 `off_hook` */
       Off_hook_7_under_way = false;
       Switch_at = Switch_to_send_Connected_8;
     }

  :: d_step { Switch_at == Switch_to_send_Connected_8 && running ->
       printf("step send_Connected_8\n");
       /* Switch: sends message 8 `connected` to Caller */
       Connected_8_under_way = true;
       Switch_at = Switch_before_ref_f7;
     }

  :: d_step { Caller_at == Caller_to_receive_Connected_8 && Connected_8_under_way && running ->
       printf("step receive_Connected_8\n");
       /* Switch -> Caller: message 8 `connected` */
       Connected_8_under_way = false;
       Caller_at = Caller_before_ref_f7;
     }

  :: d_step { Caller_at == Caller_before_ref_f7 && Switch_at == Switch_before_ref_f7 && Callee_at == Callee_before_ref_f7 && running ->
       printf("step ref_f7_begins\n");
       /* ref f7: begins */
       Caller_at = Caller_to_send_On_hook_9;
       Switch_at = Switch_to_receive_On_hook_9;
       Callee_at = Callee_to_receive_Disconnected_10;
     }

  :: d_step { Caller_at == Caller_to_send_On_hook_9 && running ->
       printf("step send_On_hook_9\n");
       /* Caller: sends message 9 `on_hook` to Switch */
       On_hook_9_under_way = true;
       Caller_at = Caller_before_done_end;
     }

  :: d_step { Switch_at == Switch_to_receive_On_hook_9 && On_hook_9_under_way && running ->
       printf("step receive_On_hook_9\n");
       /* Caller -> Switch: message 9 `on_hook` */
       On_hook_9_under_way = false;
       Switch_at = Switch_to_send_Disconnected_10;
     }

  :: d_step { Switch_at == Switch_to_send_Disconnected_10 && running ->
       printf("step send_Disconnected_10\n");
       /* Switch: sends message 10 `disconnected` to Callee */
       Disconnected_10_under_way = true;
       Switch_at = Switch_before_done_end;
     }

  :: d_step { Callee_at == Callee_to_receive_Disconnected_10 && Disconnected_10_under_way && running ->
       printf("step receive_Disconnected_10\n");
       /* Switch -> Callee: message 10 `disconnected` */
       Disconnected_10_under_way = false;
       Callee_at = Callee_before_done_end;
     }

  :: d_step { Caller_at == Caller_before_done_end && Switch_at == Switch_before_done_end && Callee_at == Callee_before_done_end && running ->
       printf("step graph_f1_comes_to_done_end\n");
       /* graph f1: comes to done (end) */
       Caller_at = Caller_finished;
       Switch_at = Switch_finished;
       Callee_at = Callee_finished;
     }

  /* Nothing happens; every run is endless. */
  :: d_step { system_idle && running ->
       printf("step time_passes\n");
     }
  od
}

/* within-bounds: no queue overflows, no variable leaves its range, and no step goes wrong */
never within_bounds { do :: assert(run_phase != phase_failed) od }

/* deadlock-free: the lifelines never get stuck before all have finished */
never deadlock_free { do :: assert(!(running && system_deadlocked)) od }

#ifdef SURVEY
/* One search for all the states that are asked for. */
never survey {
  do
  ::
    d_step {
      assert(run_phase != phase_failed);
      if :: running && system_deadlocked -> reach(deadlock_free) :: else fi;
      skip
    };
  od
}
#endif
