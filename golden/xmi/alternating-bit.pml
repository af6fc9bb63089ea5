/* alternating-bit, translated by umlcheck. Change the model, not this file.
 * One unit of time here is 3 time units in the model.
 *
 * To check one property, and to replay the trail if there is an error:
 *   spin -a alternating-bit.pml && gcc -O2 -o pan pan.c
 *   ./pan -a -n -m1000000 -N within_bounds
 *   ./pan -r -S -N within_bounds
 * With "max search depth too small", "errors: 0" proves nothing: raise -m.
 */

#define phase_starting 0
#define phase_running 1
#define phase_failed 2
#define no_state 0
#define no_event 0

/* Spin numbers these from the last, which is 1. */
mtype:Sender_state_type = { Sender_Waiting, Sender_Ready };
mtype:Medium_state_type = { Medium_Idle };
mtype:Receiver_state_type = { Receiver_Delivering, Receiver_Listening };
mtype:Sender_queue_event_type = { Sender_ack };
mtype:Medium_queue_event_type = { Medium_carryAck, Medium_carryData };
mtype:Receiver_queue_event_type = { Receiver_data };

/* The system */
byte run_phase = phase_starting;

/* Sender */
mtype:Sender_state_type Sender_state = no_state;
byte Sender_bit = 0;
show byte Sender_acked = 0;
short Sender_timer = -1;  /* time left, or -1 */
byte Sender_queue_length = 0;
mtype:Sender_queue_event_type Sender_queue_event[4];
byte Sender_queue_acked[4];

/* Medium */
mtype:Medium_state_type Medium_state = no_state;
byte Medium_payload = 0;
byte Medium_queue_length = 0;
mtype:Medium_queue_event_type Medium_queue_event[4];
byte Medium_queue_payload[4];

/* Receiver */
mtype:Receiver_state_type Receiver_state = no_state;
byte Receiver_expected = 0;
byte Receiver_got = 0;
byte Receiver_queue_length = 0;
mtype:Receiver_queue_event_type Receiver_queue_event[4];
byte Receiver_queue_got[4];

#define running (run_phase == phase_running)
#define Sender_reacts (Sender_queue_event[0] == Sender_ack && Sender_state == Sender_Waiting && Sender_queue_acked[0] == Sender_bit)
#define Medium_reacts ((Medium_queue_event[0] == Medium_carryData && Medium_state == Medium_Idle) || (Medium_queue_event[0] == Medium_carryAck && Medium_state == Medium_Idle))
#define Receiver_reacts (Receiver_queue_event[0] == Receiver_data && Receiver_state == Receiver_Listening)
#define system_quiet (Sender_queue_event[0] == no_event && Medium_queue_event[0] == no_event && !(Receiver_state == Receiver_Delivering || Receiver_queue_event[0] != no_event))
#define Sender_ready (Sender_state == Sender_Ready)
#define Sender_waiting (Sender_state == Sender_Waiting)
#define Receiver_delivering (Receiver_state == Receiver_Delivering)
#define system_deadlocked (system_quiet && Sender_timer == -1 && Sender_state != Sender_Ready)

/* With spin -DSURVEY, a search prints what it reaches. */
#ifdef SURVEY
#define reach(name) c_code { static char is__seen; if (!is__seen) { is__seen = 1; puts("reached " #name); fflush(stdout); } }
#else
#define reach(name) skip
#endif

byte shift;  /* 0 between steps */

#define Sender_queue_put(new_event, new_acked) \
  if \
  :: Sender_queue_length == 4 -> run_phase = phase_failed \
  :: else -> \
     Sender_queue_event[Sender_queue_length] = new_event; \
     Sender_queue_acked[Sender_queue_length] = new_acked; \
     Sender_queue_length++ \
  fi

/* Removes the record at `shift`. */
inline Sender_queue_take() {
  Sender_queue_length--;
  do
  :: shift < Sender_queue_length ->
     Sender_queue_event[shift] = Sender_queue_event[shift + 1];
     Sender_queue_acked[shift] = Sender_queue_acked[shift + 1];
     shift++
  :: else -> break
  od;
  Sender_queue_event[shift] = 0;
  Sender_queue_acked[shift] = 0;
  shift = 0
}

#define Medium_queue_put(new_event, new_payload) \
  if \
  :: Medium_queue_length == 4 -> run_phase = phase_failed \
  :: else -> \
     Medium_queue_event[Medium_queue_length] = new_event; \
     Medium_queue_payload[Medium_queue_length] = new_payload; \
     Medium_queue_length++ \
  fi

/* Removes the record at `shift`. */
inline Medium_queue_take() {
  Medium_queue_length--;
  do
  :: shift < Medium_queue_length ->
     Medium_queue_event[shift] = Medium_queue_event[shift + 1];
     Medium_queue_payload[shift] = Medium_queue_payload[shift + 1];
     shift++
  :: else -> break
  od;
  Medium_queue_event[shift] = 0;
  Medium_queue_payload[shift] = 0;
  shift = 0
}

#define Receiver_queue_put(new_event, new_got) \
  if \
  :: Receiver_queue_length == 4 -> run_phase = phase_failed \
  :: else -> \
     Receiver_queue_event[Receiver_queue_length] = new_event; \
     Receiver_queue_got[Receiver_queue_length] = new_got; \
     Receiver_queue_length++ \
  fi

/* Removes the record at `shift`. */
inline Receiver_queue_take() {
  Receiver_queue_length--;
  do
  :: shift < Receiver_queue_length ->
     Receiver_queue_event[shift] = Receiver_queue_event[shift + 1];
     Receiver_queue_got[shift] = Receiver_queue_got[shift + 1];
     shift++
  :: else -> break
  od;
  Receiver_queue_event[shift] = 0;
  Receiver_queue_got[shift] = 0;
  shift = 0
}

/* Each option is one indivisible step, so Spin stores one state for each state of the model. */
active proctype steps() {
end:
  do
  /* The objects take their initial transitions. */
  :: d_step { run_phase == phase_starting ->
       printf("step system_starts\n");
       run_phase = phase_running;
       /* Sender: (initial) -> Ready */
       reach(fired_Sender_initial_to_Ready);
       Sender_state = Sender_Ready;
       /* Medium: (initial) -> Idle */
       reach(fired_Medium_initial_to_Idle);
       Medium_state = Medium_Idle;
       /* Receiver: (initial) -> Listening */
       reach(fired_Receiver_initial_to_Listening);
       Receiver_state = Receiver_Listening;
     }

  :: d_step { Sender_state == Sender_Waiting && Sender_timer == 0 && running ->
       printf("step Sender_Waiting_to_Waiting\n");
       /* Sender: Waiting -> Waiting on after(3) / Medium.carryData(bit) */
       reach(fired_Sender_Waiting_to_Waiting);
       Sender_timer = -1;
       Medium_queue_put(Medium_carryData, Sender_bit);
       Sender_state = Sender_Waiting;
       Sender_timer = 1;
     }

  :: d_step { Sender_state == Sender_Waiting && Sender_queue_event[0] == Sender_ack && Sender_queue_acked[0] == Sender_bit && running ->
       printf("step Sender_Waiting_to_Ready\n");
       Sender_acked = Sender_queue_acked[0];
       Sender_queue_take();
       /* Sender: Waiting -> Ready on ack(acked) [acked == bit] / bit = 1 - bit */
       reach(fired_Sender_Waiting_to_Ready);
       Sender_timer = -1;
       Sender_bit = 1 - Sender_bit;
       Sender_state = Sender_Ready;
       Sender_acked = 0;  /* no longer needed */
     }

  :: d_step { Sender_queue_event[0] != no_event && !Sender_reacts && running ->
       printf("step Sender_drops_event\n");
       /* Sender: drops the event, as it fires no transition */
       Sender_queue_take();
     }

  :: d_step { Sender_state == Sender_Ready && system_quiet && running ->
       printf("step Sender_Ready_to_Waiting\n");
       /* Sender: takes the input submit */
       /* Sender: Ready -> Waiting on submit / Medium.carryData(bit) */
       reach(fired_Sender_Ready_to_Waiting);
       Medium_queue_put(Medium_carryData, Sender_bit);
       Sender_state = Sender_Waiting;
       Sender_timer = 1;
     }

  :: d_step { Medium_state == Medium_Idle && Medium_queue_event[0] == Medium_carryData && running ->
       printf("step Medium_Idle_to_Idle\n");
       Medium_payload = Medium_queue_payload[0];
       Medium_queue_take();
       /* Medium: Idle -> Idle on carryData(payload) / Receiver.data(payload) */
       reach(fired_Medium_Idle_to_Idle);
       Receiver_queue_put(Receiver_data, Medium_payload);
       Medium_state = Medium_Idle;
       Medium_payload = 0;  /* no longer needed */
     }

  :: d_step { Medium_state == Medium_Idle && Medium_queue_event[0] == Medium_carryData && running ->
       printf("step Medium_Idle_to_Idle_2\n");
       Medium_payload = Medium_queue_payload[0];
       Medium_queue_take();
       /* Medium: Idle -> Idle on carryData(payload) */
       reach(fired_Medium_Idle_to_Idle_2);
       Medium_state = Medium_Idle;
       Medium_payload = 0;  /* no longer needed */
     }

  :: d_step { Medium_state == Medium_Idle && Medium_queue_event[0] == Medium_carryAck && running ->
       printf("step Medium_Idle_to_Idle_3\n");
       Medium_payload = Medium_queue_payload[0];
       Medium_queue_take();
       /* Medium: Idle -> Idle on carryAck(payload) / Sender.ack(payload) */
       reach(fired_Medium_Idle_to_Idle_3);
       Sender_queue_put(Sender_ack, Medium_payload);
       Medium_state = Medium_Idle;
       Medium_payload = 0;  /* no longer needed */
     }

  :: d_step { Medium_state == Medium_Idle && Medium_queue_event[0] == Medium_carryAck && running ->
       printf("step Medium_Idle_to_Idle_4\n");
       Medium_payload = Medium_queue_payload[0];
       Medium_queue_take();
       /* Medium: Idle -> Idle on carryAck(payload) */
       reach(fired_Medium_Idle_to_Idle_4);
       Medium_state = Medium_Idle;
       Medium_payload = 0;  /* no longer needed */
     }

  :: d_step { Medium_queue_event[0] != no_event && !Medium_reacts && running ->
       printf("step Medium_drops_event\n");
       /* Medium: drops the event, as it fires no transition */
       Medium_queue_take();
     }

  :: d_step { Receiver_state == Receiver_Delivering && running ->
       printf("step Receiver_Delivering_to_Listening\n");
       /* Receiver: Delivering -> Listening */
       reach(fired_Receiver_Delivering_to_Listening);
       Receiver_state = Receiver_Listening;
     }

  :: d_step { Receiver_state == Receiver_Listening && Receiver_queue_event[0] == Receiver_data && Receiver_state != Receiver_Delivering && running ->
       printf("step Receiver_Listening_to_IsNew\n");
       Receiver_got = Receiver_queue_got[0];
       Receiver_queue_take();
       /* Receiver: Listening -> IsNew on data(got) / Medium.carryAck(got) */
       reach(fired_Receiver_Listening_to_IsNew);
       Medium_queue_put(Medium_carryAck, Receiver_got);
       if
       :: Receiver_got == Receiver_expected ->
          /* Receiver: IsNew -> Delivering [got == expected] / expected = 1 - expected */
          reach(fired_Receiver_IsNew_to_Delivering);
          Receiver_expected = 1 - Receiver_expected;
          Receiver_state = Receiver_Delivering;
       :: else ->
          /* Receiver: IsNew -> Listening [else] */
          reach(fired_Receiver_IsNew_to_Listening);
          Receiver_state = Receiver_Listening;
       fi;
       Receiver_got = 0;  /* no longer needed */
     }

  :: d_step { Receiver_queue_event[0] != no_event && Receiver_state != Receiver_Delivering && !Receiver_reacts && running ->
       printf("step Receiver_drops_event\n");
       /* Receiver: drops the event, as it fires no transition */
       Receiver_queue_take();
     }

  /* One unit of time passes. */
  :: d_step { system_quiet && Sender_timer != 0 && running ->
       printf("step time_passes\n");
       if
       :: Sender_timer > 0 ->
          Sender_timer = Sender_timer - 1;
       :: else
       fi;
     }
  od
}

/* within-bounds: no queue overflows, no variable leaves its range, and no step goes wrong */
never within_bounds { do :: assert(run_phase != phase_failed) od }

/* deadlock-free: the system never gets stuck before every object has ended */
never deadlock_free { do :: assert(!(running && system_deadlocked)) od }

/* all-reachable: every state can be entered and every transition can fire */
/* With spin -DSURVEY and pan -N survey, each transition that can fire is printed. */

/* in_step: AG (ready -> bit == Receiver.expected) */
never in_step { do :: assert(!(running && !(!Sender_ready || Sender_bit == Receiver_expected))) od }

/* can_recover: AG (waiting -> EF ready) */
/* Spin cannot express this; NuSMV can. */

/* delivers: EF delivering */
/* It holds if Spin finds an error here; the trail is the witness. */
never delivers { do :: assert(!(running && Receiver_delivering)) od }

#ifdef SURVEY
/* One search for all the states that are asked for. */
never survey {
  do
  ::
    d_step {
      assert(run_phase != phase_failed);
      if :: running && system_deadlocked -> reach(deadlock_free) :: else fi;
      if :: running && !(!Sender_ready || Sender_bit == Receiver_expected) -> reach(in_step) :: else fi;
      if :: running && Receiver_delivering -> reach(delivers) :: else fi;
      skip
    };
  od
}
#endif
