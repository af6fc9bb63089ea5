/* coffee-machine, translated by umlcheck. Change the model, not this file.
 * One unit of time here is 20 s in the model.
 *
 * To check one property, and to replay the trail if there is an error:
 *   spin -a coffee-machine.pml && gcc -O2 -o pan pan.c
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
mtype:Panel_state_type = { Panel_Busy, Panel_Idle };
mtype:Brewer_state_type = { Brewer_Empty, Brewer_Pouring, Brewer_Ready };
mtype:Panel_queue_event_type = { Panel_done };
mtype:Brewer_queue_event_type = { Brewer_brew };

/* The system */
byte run_phase = phase_starting;

/* Panel */
mtype:Panel_state_type Panel_state = no_state;
byte Panel_queue_length = 0;
mtype:Panel_queue_event_type Panel_queue_event[4];

/* Brewer */
mtype:Brewer_state_type Brewer_state = no_state;
byte Brewer_cups = 0;
short Brewer_timer = -1;  /* time left, or -1 */
byte Brewer_queue_length = 0;
mtype:Brewer_queue_event_type Brewer_queue_event[4];

#define running (run_phase == phase_running)
#define Panel_reacts (Panel_queue_event[0] == Panel_done && Panel_state == Panel_Busy)
#define Brewer_reacts (Brewer_queue_event[0] == Brewer_brew && ((Brewer_state == Brewer_Ready && Brewer_cups > 0) || (Brewer_state == Brewer_Ready && Brewer_cups == 0)))
#define system_quiet (Panel_queue_event[0] == no_event && Brewer_queue_event[0] == no_event)
#define system_deadlocked (system_quiet && Brewer_timer == -1 && !(Panel_state == Panel_Idle || (Brewer_state == Brewer_Ready && Brewer_cups == 0) || Brewer_state == Brewer_Empty))

/* With spin -DSURVEY, a search prints what it reaches. */
#ifdef SURVEY
#define reach(name) c_code { static char is__seen; if (!is__seen) { is__seen = 1; puts("reached " #name); fflush(stdout); } }
#else
#define reach(name) skip
#endif

byte shift;  /* 0 between steps */

#define Panel_queue_put(new_event) \
  if \
  :: Panel_queue_length == 4 -> run_phase = phase_failed \
  :: else -> \
     Panel_queue_event[Panel_queue_length] = new_event; \
     Panel_queue_length++ \
  fi

/* Removes the record at `shift`. */
inline Panel_queue_take() {
  Panel_queue_length--;
  do
  :: shift < Panel_queue_length ->
     Panel_queue_event[shift] = Panel_queue_event[shift + 1];
     shift++
  :: else -> break
  od;
  Panel_queue_event[shift] = 0;
  shift = 0
}

#define Brewer_queue_put(new_event) \
  if \
  :: Brewer_queue_length == 4 -> run_phase = phase_failed \
  :: else -> \
     Brewer_queue_event[Brewer_queue_length] = new_event; \
     Brewer_queue_length++ \
  fi

/* Removes the record at `shift`. */
inline Brewer_queue_take() {
  Brewer_queue_length--;
  do
  :: shift < Brewer_queue_length ->
     Brewer_queue_event[shift] = Brewer_queue_event[shift + 1];
     shift++
  :: else -> break
  od;
  Brewer_queue_event[shift] = 0;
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
       /* Panel: (initial) -> Idle */
       reach(fired_Panel_initial_to_Idle);
       Panel_state = Panel_Idle;
       /* Brewer: (initial) -> Ready */
       reach(fired_Brewer_initial_to_Ready);
       Brewer_state = Brewer_Ready;
     }

  :: d_step { Panel_state == Panel_Busy && Panel_queue_event[0] == Panel_done && running ->
       printf("step Panel_Busy_to_Idle\n");
       Panel_queue_take();
       /* Panel: Busy -> Idle on done */
       reach(fired_Panel_Busy_to_Idle);
       Panel_state = Panel_Idle;
     }

  :: d_step { Panel_queue_event[0] != no_event && !Panel_reacts && running ->
       printf("step Panel_drops_event\n");
       /* Panel: drops the event, as it fires no transition */
       Panel_queue_take();
     }

  :: d_step { Panel_state == Panel_Idle && system_quiet && running ->
       printf("step Panel_Idle_to_Busy\n");
       /* Panel: takes the input coin */
       /* Panel: Idle -> Busy on coin / Brewer.brew() */
       reach(fired_Panel_Idle_to_Busy);
       Brewer_queue_put(Brewer_brew);
       Panel_state = Panel_Busy;
     }

  :: d_step { Brewer_state == Brewer_Pouring && Brewer_timer == 0 && running ->
       printf("step Brewer_Pouring_to_Ready\n");
       /* Brewer: Pouring -> Ready on after(20 s) / Panel.done() */
       reach(fired_Brewer_Pouring_to_Ready);
       Brewer_timer = -1;
       Panel_queue_put(Panel_done);
       Brewer_state = Brewer_Ready;
     }

  :: d_step { Brewer_state == Brewer_Ready && Brewer_queue_event[0] == Brewer_brew && Brewer_cups > 0 && running ->
       printf("step Brewer_Ready_to_Pouring\n");
       Brewer_queue_take();
       /* Brewer: Ready -> Pouring on brew [cups > 0] / cups-- */
       reach(fired_Brewer_Ready_to_Pouring);
       Brewer_cups = Brewer_cups - 1;
       Brewer_state = Brewer_Pouring;
       Brewer_timer = 1;
     }

  :: d_step { Brewer_state == Brewer_Ready && Brewer_queue_event[0] == Brewer_brew && Brewer_cups == 0 && running ->
       printf("step Brewer_Ready_to_Empty\n");
       Brewer_queue_take();
       /* Brewer: Ready -> Empty on brew [cups == 0] */
       reach(fired_Brewer_Ready_to_Empty);
       Brewer_state = Brewer_Empty;
     }

  :: d_step { Brewer_queue_event[0] != no_event && !Brewer_reacts && running ->
       printf("step Brewer_drops_event\n");
       /* Brewer: drops the event, as it fires no transition */
       Brewer_queue_take();
     }

  :: d_step { Brewer_state == Brewer_Ready && Brewer_cups == 0 && system_quiet && running ->
       printf("step Brewer_Ready_to_Ready\n");
       /* Brewer: takes the input refill */
       /* Brewer: Ready -> Ready on refill [cups == 0] / cups = 2 */
       reach(fired_Brewer_Ready_to_Ready);
       Brewer_cups = 2;
       Brewer_state = Brewer_Ready;
     }

  :: d_step { Brewer_state == Brewer_Empty && system_quiet && running ->
       printf("step Brewer_Empty_to_Ready\n");
       /* Brewer: takes the input refill */
       /* Brewer: Empty -> Ready on refill / cups = 2 */
       reach(fired_Brewer_Empty_to_Ready);
       Brewer_cups = 2;
       Brewer_state = Brewer_Ready;
     }

  /* One unit of time passes. */
  :: d_step { system_quiet && Brewer_timer != 0 && running ->
       printf("step time_passes\n");
       if
       :: Brewer_timer > 0 ->
          Brewer_timer = Brewer_timer - 1;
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
