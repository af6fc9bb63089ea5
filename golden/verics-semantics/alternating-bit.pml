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
mtype:Sender_ack_buffer_event_type = { Sender_ack };
mtype:Medium_carryData_buffer_event_type = { Medium_carryAck, Medium_carryData };
mtype:Receiver_data_buffer_event_type = { Receiver_data };

/* The system */
byte run_phase = phase_starting;

/* Sender */
mtype:Sender_state_type Sender_state = no_state;
byte Sender_bit = 0;
show byte Sender_acked = 0;
short Sender_timer = -1;  /* time left, or -1 */
byte Sender_ack_buffer_length = 0;
mtype:Sender_ack_buffer_event_type Sender_ack_buffer_event[4];
byte Sender_ack_buffer_acked[4];

/* Medium */
mtype:Medium_state_type Medium_state = no_state;
byte Medium_payload = 0;
byte Medium_carryData_buffer_length = 0;
mtype:Medium_carryData_buffer_event_type Medium_carryData_buffer_event[4];
byte Medium_carryData_buffer_payload[4];
byte Medium_carryAck_buffer_length = 0;
mtype:Medium_carryData_buffer_event_type Medium_carryAck_buffer_event[4];
byte Medium_carryAck_buffer_payload[4];

/* Receiver */
mtype:Receiver_state_type Receiver_state = no_state;
byte Receiver_expected = 0;
byte Receiver_got = 0;
byte Receiver_data_buffer_length = 0;
mtype:Receiver_data_buffer_event_type Receiver_data_buffer_event[4];
byte Receiver_data_buffer_got[4];

#define running (run_phase == phase_running)
#define system_quiet (!((Sender_ack_buffer_length > 0 && Sender_state == Sender_Waiting && Sender_ack_buffer_acked[0] == Sender_bit) || (Medium_carryData_buffer_length > 0 && Medium_state == Medium_Idle && Receiver_data_buffer_length < 4) || (Medium_carryData_buffer_length > 0 && Medium_state == Medium_Idle) || (Medium_carryAck_buffer_length > 0 && Medium_state == Medium_Idle && Sender_ack_buffer_length < 4) || (Medium_carryAck_buffer_length > 0 && Medium_state == Medium_Idle) || Receiver_state == Receiver_Delivering || (Receiver_data_buffer_length > 0 && Receiver_state != Receiver_Delivering && Receiver_state == Receiver_Listening && Medium_carryAck_buffer_length < 4)))
#define system_idle (system_quiet && !(Sender_state == Sender_Waiting && Sender_timer == 0 && Medium_carryData_buffer_length < 4))
#define Sender_ready (Sender_state == Sender_Ready)
#define Sender_waiting (Sender_state == Sender_Waiting)
#define Receiver_delivering (Receiver_state == Receiver_Delivering)
#define system_deadlocked (system_idle && Sender_timer <= 0 && !(Sender_state == Sender_Ready && Medium_carryData_buffer_length < 4))

/* With spin -DSURVEY, a search prints what it reaches. */
#ifdef SURVEY
#define reach(name) c_code { static char is__seen; if (!is__seen) { is__seen = 1; puts("reached " #name); fflush(stdout); } }
#else
#define reach(name) skip
#endif

byte shift;  /* 0 between steps */

#define Sender_ack_buffer_put(new_event, new_acked) \
  if \
  :: Sender_ack_buffer_length == 4 -> run_phase = phase_failed \
  :: else -> \
     Sender_ack_buffer_event[Sender_ack_buffer_length] = new_event; \
     Sender_ack_buffer_acked[Sender_ack_buffer_length] = new_acked; \
     Sender_ack_buffer_length++ \
  fi

/* Removes the record at `shift`. */
inline Sender_ack_buffer_take() {
  Sender_ack_buffer_length--;
  do
  :: shift < Sender_ack_buffer_length ->
     Sender_ack_buffer_event[shift] = Sender_ack_buffer_event[shift + 1];
     Sender_ack_buffer_acked[shift] = Sender_ack_buffer_acked[shift + 1];
     shift++
  :: else -> break
  od;
  Sender_ack_buffer_event[shift] = 0;
  Sender_ack_buffer_acked[shift] = 0;
  shift = 0
}

#define Medium_carryData_buffer_put(new_event, new_payload) \
  if \
  :: Medium_carryData_buffer_length == 4 -> run_phase = phase_failed \
  :: else -> \
     Medium_carryData_buffer_event[Medium_carryData_buffer_length] = new_event; \
     Medium_carryData_buffer_payload[Medium_carryData_buffer_length] = new_payload; \
     Medium_carryData_buffer_length++ \
  fi

/* Removes the record at `shift`. */
inline Medium_carryData_buffer_take() {
  Medium_carryData_buffer_length--;
  do
  :: shift < Medium_carryData_buffer_length ->
     Medium_carryData_buffer_event[shift] = Medium_carryData_buffer_event[shift + 1];
     Medium_carryData_buffer_payload[shift] = Medium_carryData_buffer_payload[shift + 1];
     shift++
  :: else -> break
  od;
  Medium_carryData_buffer_event[shift] = 0;
  Medium_carryData_buffer_payload[shift] = 0;
  shift = 0
}

#define Medium_carryAck_buffer_put(new_event, new_payload) \
  if \
  :: Medium_carryAck_buffer_length == 4 -> run_phase = phase_failed \
  :: else -> \
     Medium_carryAck_buffer_event[Medium_carryAck_buffer_length] = new_event; \
     Medium_carryAck_buffer_payload[Medium_carryAck_buffer_length] = new_payload; \
     Medium_carryAck_buffer_length++ \
  fi

/* Removes the record at `shift`. */
inline Medium_carryAck_buffer_take() {
  Medium_carryAck_buffer_length--;
  do
  :: shift < Medium_carryAck_buffer_length ->
     Medium_carryAck_buffer_event[shift] = Medium_carryAck_buffer_event[shift + 1];
     Medium_carryAck_buffer_payload[shift] = Medium_carryAck_buffer_payload[shift + 1];
     shift++
  :: else -> break
  od;
  Medium_carryAck_buffer_event[shift] = 0;
  Medium_carryAck_buffer_payload[shift] = 0;
  shift = 0
}

#define Receiver_data_buffer_put(new_event, new_got) \
  if \
  :: Receiver_data_buffer_length == 4 -> run_phase = phase_failed \
  :: else -> \
     Receiver_data_buffer_event[Receiver_data_buffer_length] = new_event; \
     Receiver_data_buffer_got[Receiver_data_buffer_length] = new_got; \
     Receiver_data_buffer_length++ \
  fi

/* Removes the record at `shift`. */
inline Receiver_data_buffer_take() {
  Receiver_data_buffer_length--;
  do
  :: shift < Receiver_data_buffer_length ->
     Receiver_data_buffer_event[shift] = Receiver_data_buffer_event[shift + 1];
     Receiver_data_buffer_got[shift] = Receiver_data_buffer_got[shift + 1];
     shift++
  :: else -> break
  od;
  Receiver_data_buffer_event[shift] = 0;
  Receiver_data_buffer_got[shift] = 0;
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

  :: d_step { Sender_state == Sender_Waiting && Sender_timer == 0 && Medium_carryData_buffer_length < 4 && running ->
       printf("step Sender_Waiting_to_Waiting\n");
       /* Sender: Waiting -> Waiting on after(3) / Medium.carryData(bit) */
       reach(fired_Sender_Waiting_to_Waiting);
       Sender_timer = -1;
       Medium_carryData_buffer_put(Medium_carryData, Sender_bit);
       Sender_state = Sender_Waiting;
       Sender_timer = 1;
     }

  :: d_step { Sender_state == Sender_Waiting && Sender_ack_buffer_length > 0 && Sender_ack_buffer_acked[0] == Sender_bit && running ->
       printf("step Sender_Waiting_to_Ready\n");
       Sender_acked = Sender_ack_buffer_acked[0];
       Sender_ack_buffer_take();
       /* Sender: Waiting -> Ready on ack(acked) [acked == bit] / bit = 1 - bit */
       reach(fired_Sender_Waiting_to_Ready);
       Sender_timer = -1;
       Sender_bit = 1 - Sender_bit;
       Sender_state = Sender_Ready;
       Sender_acked = 0;  /* no longer needed */
     }

  :: d_step { Sender_state == Sender_Ready && Medium_carryData_buffer_length < 4 && system_quiet && running ->
       printf("step Sender_Ready_to_Waiting\n");
       /* Sender: takes the input submit */
       /* Sender: Ready -> Waiting on submit / Medium.carryData(bit) */
       reach(fired_Sender_Ready_to_Waiting);
       Medium_carryData_buffer_put(Medium_carryData, Sender_bit);
       Sender_state = Sender_Waiting;
       Sender_timer = 1;
     }

  :: d_step { Medium_state == Medium_Idle && Medium_carryData_buffer_length > 0 && Receiver_data_buffer_length < 4 && running ->
       printf("step Medium_Idle_to_Idle\n");
       Medium_payload = Medium_carryData_buffer_payload[0];
       Medium_carryData_buffer_take();
       /* Medium: Idle -> Idle on carryData(payload) / Receiver.data(payload) */
       reach(fired_Medium_Idle_to_Idle);
       Receiver_data_buffer_put(Receiver_data, Medium_payload);
       Medium_state = Medium_Idle;
       Medium_payload = 0;  /* no longer needed */
     }

  :: d_step { Medium_state == Medium_Idle && Medium_carryData_buffer_length > 0 && running ->
       printf("step Medium_Idle_to_Idle_2\n");
       Medium_payload = Medium_carryData_buffer_payload[0];
       Medium_carryData_buffer_take();
       /* Medium: Idle -> Idle on carryData(payload) */
       reach(fired_Medium_Idle_to_Idle_2);
       Medium_state = Medium_Idle;
       Medium_payload = 0;  /* no longer needed */
     }

  :: d_step { Medium_state == Medium_Idle && Medium_carryAck_buffer_length > 0 && Sender_ack_buffer_length < 4 && running ->
       printf("step Medium_Idle_to_Idle_3\n");
       Medium_payload = Medium_carryAck_buffer_payload[0];
       Medium_carryAck_buffer_take();
       /* Medium: Idle -> Idle on carryAck(payload) / Sender.ack(payload) */
       reach(fired_Medium_Idle_to_Idle_3);
       Sender_ack_buffer_put(Sender_ack, Medium_payload);
       Medium_state = Medium_Idle;
       Medium_payload = 0;  /* no longer needed */
     }

  :: d_step { Medium_state == Medium_Idle && Medium_carryAck_buffer_length > 0 && running ->
       printf("step Medium_Idle_to_Idle_4\n");
       Medium_payload = Medium_carryAck_buffer_payload[0];
       Medium_carryAck_buffer_take();
       /* Medium: Idle -> Idle on carryAck(payload) */
       reach(fired_Medium_Idle_to_Idle_4);
       Medium_state = Medium_Idle;
       Medium_payload = 0;  /* no longer needed */
     }

  :: d_step { Receiver_state == Receiver_Delivering && running ->
       printf("step Receiver_Delivering_to_Listening\n");
       /* Receiver: Delivering -> Listening */
       reach(fired_Receiver_Delivering_to_Listening);
       Receiver_state = Receiver_Listening;
     }

  :: d_step { Receiver_state == Receiver_Listening && Receiver_data_buffer_length > 0 && Receiver_state != Receiver_Delivering && Medium_carryAck_buffer_length < 4 && running ->
       printf("step Receiver_Listening_to_IsNew\n");
       Receiver_got = Receiver_data_buffer_got[0];
       Receiver_data_buffer_take();
       /* Receiver: Listening -> IsNew on data(got) / Medium.carryAck(got) */
       reach(fired_Receiver_Listening_to_IsNew);
       Medium_carryAck_buffer_put(Medium_carryAck, Receiver_got);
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

  /* One unit of time passes. */
  :: d_step { system_idle && running ->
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
