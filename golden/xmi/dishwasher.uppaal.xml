<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE nta PUBLIC '-//Uppaal Team//DTD Flat System 1.1//EN' 'http://www.it.uu.se/research/group/darts/uppaal/flat-1_2.dtd'>
<nta>
  <declaration>/* dishwasher, translated by umlcheck. Change the model, not this file.
 * One unit of time here is 60 s in the model.
 *
 * To check every property, each of which holds if its queries are satisfied:
 *   verifyta -t1 dishwasher.uppaal.xml
 */

const int phase_starting = 0;
const int phase_running = 1;
const int phase_failed = 2;
const int no_state = 0;
const int Dishwasher_Off = 1;
const int Dishwasher_Running = 2;
const int Dishwasher_Paused = 3;
const int Dishwasher_Preparing = 1;
const int Dishwasher_Washing = 2;
const int Dishwasher_Finished = 3;
const int Dishwasher_Filling = 1;
const int Dishwasher_Full = 2;
const int Dishwasher_Heating = 1;
const int Dishwasher_Hot = 2;
const int no_event = 0;
const int Dishwasher_when_level_2 = 1;

/* An edge with hurry! is taken before time passes; one with offer! may never be. */
urgent broadcast chan hurry;
broadcast chan offer;
/* Sent after each step, to keep timers and locations in step with the variables. */
broadcast chan settle;

/* A timer is -1 when off and 0 when due. A step starts it by setting its duration. */
const int ticking = 6;
typedef int[-1, ticking] countdown;

/* The system */
int[0, 2] run_phase = phase_starting;

/* Dishwasher */
int[0, 3] Dishwasher_state = no_state;
int[0, 3] Dishwasher_Running_state = no_state;
int[0, 3] Dishwasher_Running_history = no_state;
int[0, 2] Dishwasher_Preparing_water_state = no_state;
bool Dishwasher_Preparing_water_completed = false;
int[0, 2] Dishwasher_Preparing_water_history = no_state;
int[0, 2] Dishwasher_Preparing_heat_state = no_state;
bool Dishwasher_Preparing_heat_completed = false;
int[0, 2] Dishwasher_Preparing_heat_history = no_state;
bool Dishwasher_heater = false;
int[0, 2] Dishwasher_level = 0;
countdown Dishwasher_Preparing_water_timer = -1;
countdown Dishwasher_Preparing_heat_timer = -1;
countdown Dishwasher_Preparing_heat_timer2 = -1;
countdown Dishwasher_Running_timer = -1;
int[0, 4] Dishwasher_queue_length = 0;
int[0, 1] Dishwasher_queue_event[4];
bool Dishwasher_when_level_2_was_true = false;

/* Each is true for a moment after its transition has fired. */
bool fired_Dishwasher_initial_to_Off = false;
bool fired_Dishwasher_Running_to_Off = false;
bool fired_Dishwasher_Full_to_fork_join = false;
bool fired_Dishwasher_Hot_to_fork_join = false;
bool fired_Dishwasher_fork_join_to_Washing = false;
bool fired_Dishwasher_Filling_to_Filling = false;
bool fired_Dishwasher_Heating_to_Hot = false;
bool fired_Dishwasher_Heating_to_Hot_2 = false;
bool fired_Dishwasher_Washing_to_Finished = false;
bool fired_Dishwasher_Filling_to_Full = false;
bool fired_Dishwasher_Off_to_Running = false;
bool fired_Dishwasher_initial_to_Preparing = false;
bool fired_Dishwasher_initial_to_Filling = false;
bool fired_Dishwasher_initial_to_Heating = false;
bool fired_Dishwasher_Running_to_Paused = false;
bool fired_Dishwasher_Running_to_Off_2 = false;
bool fired_Dishwasher_Paused_to_deep_history = false;

void clear_fired() {
  fired_Dishwasher_initial_to_Off = false;
  fired_Dishwasher_Running_to_Off = false;
  fired_Dishwasher_Full_to_fork_join = false;
  fired_Dishwasher_Hot_to_fork_join = false;
  fired_Dishwasher_fork_join_to_Washing = false;
  fired_Dishwasher_Filling_to_Filling = false;
  fired_Dishwasher_Heating_to_Hot = false;
  fired_Dishwasher_Heating_to_Hot_2 = false;
  fired_Dishwasher_Washing_to_Finished = false;
  fired_Dishwasher_Filling_to_Full = false;
  fired_Dishwasher_Off_to_Running = false;
  fired_Dishwasher_initial_to_Preparing = false;
  fired_Dishwasher_initial_to_Filling = false;
  fired_Dishwasher_initial_to_Heating = false;
  fired_Dishwasher_Running_to_Paused = false;
  fired_Dishwasher_Running_to_Off_2 = false;
  fired_Dishwasher_Paused_to_deep_history = false;
}

bool running() { return run_phase == phase_running; }
bool Dishwasher_completing() { return (Dishwasher_state == Dishwasher_Running &amp;&amp; Dishwasher_Running_state == Dishwasher_Finished) || (Dishwasher_Preparing_water_state == Dishwasher_Full &amp;&amp; Dishwasher_Preparing_water_completed) || (Dishwasher_Preparing_heat_state == Dishwasher_Hot &amp;&amp; Dishwasher_Preparing_heat_completed); }
bool Dishwasher_reacts() { return Dishwasher_queue_event[0] == Dishwasher_when_level_2 &amp;&amp; Dishwasher_Preparing_water_state == Dishwasher_Filling; }
bool system_quiet() { return !(Dishwasher_completing() || Dishwasher_queue_event[0] != no_event); }
bool condition_open() { return Dishwasher_state == Dishwasher_Paused; }
bool system_deadlocked() { return system_quiet() &amp;&amp; Dishwasher_Preparing_water_timer == -1 &amp;&amp; Dishwasher_Preparing_heat_timer == -1 &amp;&amp; Dishwasher_Preparing_heat_timer2 == -1 &amp;&amp; Dishwasher_Running_timer == -1 &amp;&amp; !(Dishwasher_state == Dishwasher_Off || Dishwasher_state == Dishwasher_Running || (Dishwasher_Running_state != Dishwasher_Washing &amp;&amp; Dishwasher_state == Dishwasher_Running) || Dishwasher_state == Dishwasher_Paused); }

void Dishwasher_queue_put(int[0, 1] new_event) {
  if (Dishwasher_queue_length == 4) {
    run_phase = phase_failed;
  } else {
    Dishwasher_queue_event[Dishwasher_queue_length] = new_event;
    Dishwasher_queue_length++;
  }
}

void Dishwasher_queue_take(int at) {
  Dishwasher_queue_length--;
  while (at &lt; Dishwasher_queue_length) {
    Dishwasher_queue_event[at] = Dishwasher_queue_event[at + 1];
    at++;
  }
  Dishwasher_queue_event[at] = 0;
}

void Dishwasher_leave_Heating() {
  Dishwasher_heater = false;
  Dishwasher_Preparing_heat_timer = -1;
  Dishwasher_Preparing_heat_timer2 = -1;
  Dishwasher_Preparing_heat_history = Dishwasher_Heating;
}

void Dishwasher_leave_Running() {
  if (Dishwasher_Running_state == Dishwasher_Preparing) {
    if (Dishwasher_Preparing_water_state == Dishwasher_Filling) {
      Dishwasher_Preparing_water_timer = -1;
      Dishwasher_Preparing_water_history = Dishwasher_Filling;
    } else if (Dishwasher_Preparing_water_state == Dishwasher_Full) {
      Dishwasher_Preparing_water_completed = false;
      Dishwasher_Preparing_water_history = Dishwasher_Full;
    }
    Dishwasher_Preparing_water_state = no_state;
    if (Dishwasher_Preparing_heat_state == Dishwasher_Heating) {
      Dishwasher_leave_Heating();
    } else if (Dishwasher_Preparing_heat_state == Dishwasher_Hot) {
      Dishwasher_Preparing_heat_completed = false;
      Dishwasher_Preparing_heat_history = Dishwasher_Hot;
    }
    Dishwasher_Preparing_heat_state = no_state;
    Dishwasher_Running_history = Dishwasher_Preparing;
  } else if (Dishwasher_Running_state == Dishwasher_Washing) {
    Dishwasher_level = 0;
    Dishwasher_Running_timer = -1;
    Dishwasher_Running_history = Dishwasher_Washing;
  }
  Dishwasher_Running_state = no_state;
}

void Dishwasher_pass_initial() {
  /* Dishwasher: (initial) -&gt; Filling */
  fired_Dishwasher_initial_to_Filling = true;
  Dishwasher_Preparing_water_state = Dishwasher_Filling;
  Dishwasher_Preparing_water_history = no_state;
  Dishwasher_Preparing_water_timer = 1;
}

void Dishwasher_enter_Heating() {
  Dishwasher_Preparing_heat_state = Dishwasher_Heating;
  Dishwasher_Preparing_heat_history = no_state;
  Dishwasher_heater = true;
  Dishwasher_Preparing_heat_timer = 3;
  Dishwasher_Preparing_heat_timer2 = 4;
}

void Dishwasher_pass_initial_2() {
  /* Dishwasher: (initial) -&gt; Preparing */
  fired_Dishwasher_initial_to_Preparing = true;
  Dishwasher_Running_state = Dishwasher_Preparing;
  Dishwasher_Running_history = no_state;
  Dishwasher_pass_initial();
  /* Dishwasher: (initial) -&gt; Heating */
  fired_Dishwasher_initial_to_Heating = true;
  Dishwasher_enter_Heating();
}

void Dishwasher_watch_when_level_2() {
  if (Dishwasher_level == 2 &amp;&amp; !Dishwasher_when_level_2_was_true) {
    Dishwasher_queue_put(Dishwasher_when_level_2);
  }
  Dishwasher_when_level_2_was_true = Dishwasher_level == 2;
}
</declaration>
  <template>
    <name>Dishwasher</name>
    <declaration>void do_Dishwasher_Full_to_Washing() {
  /* Dishwasher: Full -&gt; (fork/join) */
  fired_Dishwasher_Full_to_fork_join = true;
  /* Dishwasher: Hot -&gt; (fork/join) */
  fired_Dishwasher_Hot_to_fork_join = true;
  /* Dishwasher: (fork/join) -&gt; Washing */
  fired_Dishwasher_fork_join_to_Washing = true;
  Dishwasher_Preparing_water_completed = false;
  Dishwasher_Preparing_water_history = Dishwasher_Full;
  Dishwasher_Preparing_water_state = no_state;
  Dishwasher_Preparing_heat_completed = false;
  Dishwasher_Preparing_heat_history = Dishwasher_Hot;
  Dishwasher_Preparing_heat_state = no_state;
  Dishwasher_Running_history = Dishwasher_Preparing;
  Dishwasher_Running_state = Dishwasher_Washing;
  Dishwasher_Running_history = no_state;
  Dishwasher_Running_timer = 5;
}

void do_Dishwasher_Hot_to_Washing() {
  /* Dishwasher: Full -&gt; (fork/join) */
  fired_Dishwasher_Full_to_fork_join = true;
  /* Dishwasher: Hot -&gt; (fork/join) */
  fired_Dishwasher_Hot_to_fork_join = true;
  /* Dishwasher: (fork/join) -&gt; Washing */
  fired_Dishwasher_fork_join_to_Washing = true;
  Dishwasher_Preparing_water_completed = false;
  Dishwasher_Preparing_water_history = Dishwasher_Full;
  Dishwasher_Preparing_water_state = no_state;
  Dishwasher_Preparing_heat_completed = false;
  Dishwasher_Preparing_heat_history = Dishwasher_Hot;
  Dishwasher_Preparing_heat_state = no_state;
  Dishwasher_Running_history = Dishwasher_Preparing;
  Dishwasher_Running_state = Dishwasher_Washing;
  Dishwasher_Running_history = no_state;
  Dishwasher_Running_timer = 5;
}

void do_Dishwasher_Filling_to_Filling() {
  /* Dishwasher: Filling -&gt; Filling on after(1 min) [level &lt; 2] / level++ */
  fired_Dishwasher_Filling_to_Filling = true;
  Dishwasher_Preparing_water_timer = -1;
  Dishwasher_Preparing_water_history = Dishwasher_Filling;
  Dishwasher_level = Dishwasher_level + 1;
  Dishwasher_Preparing_water_state = Dishwasher_Filling;
  Dishwasher_Preparing_water_history = no_state;
  Dishwasher_Preparing_water_timer = 1;
  Dishwasher_watch_when_level_2();
}

void do_Dishwasher_Washing_to_Finished() {
  /* Dishwasher: Washing -&gt; Finished on after(5 min) */
  fired_Dishwasher_Washing_to_Finished = true;
  Dishwasher_level = 0;
  Dishwasher_Running_timer = -1;
  Dishwasher_Running_history = Dishwasher_Washing;
  Dishwasher_Running_state = Dishwasher_Finished;
  Dishwasher_Running_history = no_state;
  Dishwasher_watch_when_level_2();
}

void do_Dishwasher_Filling_to_Full() {
  Dishwasher_queue_take(0);
  /* Dishwasher: Filling -&gt; Full on when(level == 2) */
  fired_Dishwasher_Filling_to_Full = true;
  Dishwasher_Preparing_water_timer = -1;
  Dishwasher_Preparing_water_history = Dishwasher_Filling;
  Dishwasher_Preparing_water_state = Dishwasher_Full;
  Dishwasher_Preparing_water_history = no_state;
  Dishwasher_Preparing_water_completed = true;
}

void do_Dishwasher_Paused_to_deep_history() {
  /* Dishwasher: takes the input doorClosed */
  /* Dishwasher: Paused -&gt; (deep history) on doorClosed */
  fired_Dishwasher_Paused_to_deep_history = true;
  Dishwasher_state = Dishwasher_Running;
  if (Dishwasher_Running_history == Dishwasher_Preparing) {
    Dishwasher_Running_state = Dishwasher_Preparing;
    Dishwasher_Running_history = no_state;
    if (Dishwasher_Preparing_water_history == Dishwasher_Filling) {
      Dishwasher_Preparing_water_state = Dishwasher_Filling;
      Dishwasher_Preparing_water_history = no_state;
      Dishwasher_Preparing_water_timer = 1;
    } else if (Dishwasher_Preparing_water_history == Dishwasher_Full) {
      Dishwasher_Preparing_water_state = Dishwasher_Full;
      Dishwasher_Preparing_water_history = no_state;
      Dishwasher_Preparing_water_completed = true;
    } else {
      Dishwasher_pass_initial();
    }
    if (Dishwasher_Preparing_heat_history == Dishwasher_Heating) {
      Dishwasher_enter_Heating();
    } else if (Dishwasher_Preparing_heat_history == Dishwasher_Hot) {
      Dishwasher_Preparing_heat_state = Dishwasher_Hot;
      Dishwasher_Preparing_heat_history = no_state;
      Dishwasher_Preparing_heat_completed = true;
    } else {
      /* Dishwasher: (initial) -&gt; Heating */
      fired_Dishwasher_initial_to_Heating = true;
      Dishwasher_enter_Heating();
    }
  } else if (Dishwasher_Running_history == Dishwasher_Washing) {
    Dishwasher_Running_state = Dishwasher_Washing;
    Dishwasher_Running_history = no_state;
    Dishwasher_Running_timer = 5;
  } else {
    Dishwasher_pass_initial_2();
  }
}</declaration>
    <location id="Dishwasher.not_started" x="0" y="0">
      <name x="16" y="-40">not_started</name>
    </location>
    <location id="Dishwasher.Off" x="0" y="136">
      <name x="16" y="96">Off</name>
    </location>
    <location id="Dishwasher.Running" x="0" y="374">
      <name x="16" y="334">Running</name>
    </location>
    <location id="Dishwasher.Paused" x="0" y="2720">
      <name x="16" y="2680">Paused</name>
    </location>
    <init ref="Dishwasher.not_started"/>
    <transition>
      <source ref="Dishwasher.not_started"/>
      <target ref="Dishwasher.Off"/>
      <label kind="guard" x="102" y="17">Dishwasher_state == Dishwasher_Off</label>
      <label kind="synchronisation" x="102" y="34">settle?</label>
      <nail x="94" y="25"/>
      <nail x="-51" y="25"/>
      <nail x="-51" y="136"/>
    </transition>
    <transition>
      <source ref="Dishwasher.Running"/>
      <target ref="Dishwasher.Off"/>
      <label kind="guard" x="102" y="391">running() &amp;&amp;
Dishwasher_Running_state == Dishwasher_Finished</label>
      <label kind="synchronisation" x="102" y="425">hurry!</label>
      <label kind="assignment" x="102" y="442">fired_Dishwasher_Running_to_Off = true,
Dishwasher_leave_Running(),
Dishwasher_state = Dishwasher_Off,
Dishwasher_watch_when_level_2()</label>
      <label kind="comments" x="102" y="510">Dishwasher: Running -&gt; Off</label>
      <nail x="94" y="399"/>
      <nail x="-51" y="399"/>
      <nail x="-51" y="136"/>
    </transition>
    <transition>
      <source ref="Dishwasher.Running"/>
      <target ref="Dishwasher.Running"/>
      <label kind="guard" x="102" y="544">running() &amp;&amp;
Dishwasher_Preparing_water_state == Dishwasher_Full &amp;&amp;
Dishwasher_Preparing_water_completed &amp;&amp;
Dishwasher_Preparing_heat_state == Dishwasher_Hot</label>
      <label kind="synchronisation" x="102" y="612">hurry!</label>
      <label kind="assignment" x="102" y="629">do_Dishwasher_Full_to_Washing()</label>
      <label kind="comments" x="102" y="646">Dishwasher: Full -&gt; (fork/join)
Dishwasher: Hot -&gt; (fork/join)
Dishwasher: (fork/join) -&gt; Washing</label>
      <nail x="94" y="552"/>
      <nail x="51" y="569"/>
    </transition>
    <transition>
      <source ref="Dishwasher.Running"/>
      <target ref="Dishwasher.Running"/>
      <label kind="guard" x="102" y="714">running() &amp;&amp;
Dishwasher_Preparing_water_state == Dishwasher_Full &amp;&amp;
Dishwasher_Preparing_water_completed &amp;&amp;
Dishwasher_Preparing_heat_state != Dishwasher_Hot</label>
      <label kind="synchronisation" x="102" y="782">hurry!</label>
      <label kind="assignment" x="102" y="799">Dishwasher_Preparing_water_completed = false</label>
      <label kind="comments" x="102" y="816">Dishwasher: stays in Full on completion, as the join is not ready</label>
      <nail x="94" y="722"/>
      <nail x="51" y="739"/>
    </transition>
    <transition>
      <source ref="Dishwasher.Running"/>
      <target ref="Dishwasher.Running"/>
      <label kind="guard" x="102" y="850">running() &amp;&amp;
Dishwasher_Preparing_heat_state == Dishwasher_Hot &amp;&amp;
Dishwasher_Preparing_heat_completed &amp;&amp;
Dishwasher_Preparing_water_state == Dishwasher_Full</label>
      <label kind="synchronisation" x="102" y="918">hurry!</label>
      <label kind="assignment" x="102" y="935">do_Dishwasher_Hot_to_Washing()</label>
      <label kind="comments" x="102" y="952">Dishwasher: Full -&gt; (fork/join)
Dishwasher: Hot -&gt; (fork/join)
Dishwasher: (fork/join) -&gt; Washing</label>
      <nail x="94" y="858"/>
      <nail x="51" y="875"/>
    </transition>
    <transition>
      <source ref="Dishwasher.Running"/>
      <target ref="Dishwasher.Running"/>
      <label kind="guard" x="102" y="1020">running() &amp;&amp;
Dishwasher_Preparing_heat_state == Dishwasher_Hot &amp;&amp;
Dishwasher_Preparing_heat_completed &amp;&amp;
Dishwasher_Preparing_water_state != Dishwasher_Full</label>
      <label kind="synchronisation" x="102" y="1088">hurry!</label>
      <label kind="assignment" x="102" y="1105">Dishwasher_Preparing_heat_completed = false</label>
      <label kind="comments" x="102" y="1122">Dishwasher: stays in Hot on completion, as the join is not ready</label>
      <nail x="94" y="1028"/>
      <nail x="51" y="1045"/>
    </transition>
    <transition>
      <source ref="Dishwasher.Running"/>
      <target ref="Dishwasher.Running"/>
      <label kind="guard" x="102" y="1156">running() &amp;&amp;
Dishwasher_Preparing_water_state == Dishwasher_Filling &amp;&amp;
Dishwasher_Preparing_water_timer == 0 &amp;&amp;
!Dishwasher_completing() &amp;&amp;
Dishwasher_level &lt; 2</label>
      <label kind="synchronisation" x="102" y="1241">hurry!</label>
      <label kind="assignment" x="102" y="1258">do_Dishwasher_Filling_to_Filling()</label>
      <label kind="comments" x="102" y="1275">Dishwasher: Filling -&gt; Filling on after(1 min) [level &lt; 2] / level++</label>
      <nail x="94" y="1164"/>
      <nail x="51" y="1181"/>
    </transition>
    <transition>
      <source ref="Dishwasher.Running"/>
      <target ref="Dishwasher.Running"/>
      <label kind="guard" x="102" y="1309">running() &amp;&amp;
Dishwasher_Preparing_water_state == Dishwasher_Filling &amp;&amp;
Dishwasher_Preparing_water_timer == 0 &amp;&amp;
!Dishwasher_completing() &amp;&amp;
Dishwasher_level &gt;= 2</label>
      <label kind="synchronisation" x="102" y="1394">hurry!</label>
      <label kind="assignment" x="102" y="1411">Dishwasher_Preparing_water_timer = -1</label>
      <label kind="comments" x="102" y="1428">Dishwasher: stays in Filling on after(1 min), as no guard holds</label>
      <nail x="94" y="1317"/>
      <nail x="51" y="1334"/>
    </transition>
    <transition>
      <source ref="Dishwasher.Running"/>
      <target ref="Dishwasher.Running"/>
      <label kind="guard" x="102" y="1462">running() &amp;&amp;
Dishwasher_Preparing_heat_state == Dishwasher_Heating &amp;&amp;
Dishwasher_Preparing_heat_timer == 0 &amp;&amp;
!Dishwasher_completing()</label>
      <label kind="synchronisation" x="102" y="1530">hurry!</label>
      <label kind="assignment" x="102" y="1547">fired_Dishwasher_Heating_to_Hot = true,
Dishwasher_leave_Heating(),
Dishwasher_Preparing_heat_state = Dishwasher_Hot,
Dishwasher_Preparing_heat_history = no_state,
Dishwasher_Preparing_heat_completed = true</label>
      <label kind="comments" x="102" y="1632">Dishwasher: Heating -&gt; Hot on after(3 min) [thermostat has closed]</label>
      <nail x="94" y="1470"/>
      <nail x="51" y="1487"/>
    </transition>
    <transition>
      <source ref="Dishwasher.Running"/>
      <target ref="Dishwasher.Running"/>
      <label kind="guard" x="102" y="1666">running() &amp;&amp;
Dishwasher_Preparing_heat_state == Dishwasher_Heating &amp;&amp;
Dishwasher_Preparing_heat_timer == 0 &amp;&amp;
!Dishwasher_completing()</label>
      <label kind="synchronisation" x="102" y="1734">hurry!</label>
      <label kind="assignment" x="102" y="1751">Dishwasher_Preparing_heat_timer = -1</label>
      <label kind="comments" x="102" y="1768">Dishwasher: stays in Heating on after(3 min), as no guard holds</label>
      <nail x="94" y="1674"/>
      <nail x="51" y="1691"/>
    </transition>
    <transition>
      <source ref="Dishwasher.Running"/>
      <target ref="Dishwasher.Running"/>
      <label kind="guard" x="102" y="1802">running() &amp;&amp;
Dishwasher_Preparing_heat_state == Dishwasher_Heating &amp;&amp;
Dishwasher_Preparing_heat_timer2 == 0 &amp;&amp;
!Dishwasher_completing()</label>
      <label kind="synchronisation" x="102" y="1870">hurry!</label>
      <label kind="assignment" x="102" y="1887">fired_Dishwasher_Heating_to_Hot_2 = true,
Dishwasher_leave_Heating(),
Dishwasher_Preparing_heat_state = Dishwasher_Hot,
Dishwasher_Preparing_heat_history = no_state,
Dishwasher_Preparing_heat_completed = true</label>
      <label kind="comments" x="102" y="1972">Dishwasher: Heating -&gt; Hot on after(4 min)</label>
      <nail x="94" y="1810"/>
      <nail x="51" y="1827"/>
    </transition>
    <transition>
      <source ref="Dishwasher.Running"/>
      <target ref="Dishwasher.Running"/>
      <label kind="guard" x="102" y="2006">running() &amp;&amp;
Dishwasher_Running_state == Dishwasher_Washing &amp;&amp;
Dishwasher_Running_timer == 0 &amp;&amp;
!Dishwasher_completing()</label>
      <label kind="synchronisation" x="102" y="2074">hurry!</label>
      <label kind="assignment" x="102" y="2091">do_Dishwasher_Washing_to_Finished()</label>
      <label kind="comments" x="102" y="2108">Dishwasher: Washing -&gt; Finished on after(5 min)</label>
      <nail x="94" y="2014"/>
      <nail x="51" y="2031"/>
    </transition>
    <transition>
      <source ref="Dishwasher.Running"/>
      <target ref="Dishwasher.Running"/>
      <label kind="guard" x="102" y="2142">running() &amp;&amp;
Dishwasher_queue_event[0] == Dishwasher_when_level_2 &amp;&amp;
!Dishwasher_completing() &amp;&amp;
Dishwasher_Preparing_water_state == Dishwasher_Filling</label>
      <label kind="synchronisation" x="102" y="2210">hurry!</label>
      <label kind="assignment" x="102" y="2227">do_Dishwasher_Filling_to_Full()</label>
      <label kind="comments" x="102" y="2244">Dishwasher: Filling -&gt; Full on when(level == 2)</label>
      <nail x="94" y="2150"/>
      <nail x="51" y="2167"/>
    </transition>
    <transition>
      <source ref="Dishwasher.Off"/>
      <target ref="Dishwasher.Running"/>
      <label kind="guard" x="102" y="153">running() &amp;&amp;
system_quiet()</label>
      <label kind="synchronisation" x="102" y="187">offer!</label>
      <label kind="assignment" x="102" y="204">fired_Dishwasher_Off_to_Running = true,
Dishwasher_state = Dishwasher_Running,
Dishwasher_pass_initial_2()</label>
      <label kind="comments" x="102" y="255">Dishwasher: takes the input switchOn
Dishwasher: Off -&gt; Running on switchOn</label>
      <nail x="94" y="161"/>
      <nail x="-68" y="161"/>
      <nail x="-68" y="374"/>
    </transition>
    <transition>
      <source ref="Dishwasher.Running"/>
      <target ref="Dishwasher.Paused"/>
      <label kind="guard" x="102" y="2278">running() &amp;&amp;
system_quiet()</label>
      <label kind="synchronisation" x="102" y="2312">offer!</label>
      <label kind="assignment" x="102" y="2329">fired_Dishwasher_Running_to_Paused = true,
Dishwasher_leave_Running(),
Dishwasher_state = Dishwasher_Paused,
Dishwasher_watch_when_level_2()</label>
      <label kind="comments" x="102" y="2397">Dishwasher: takes the input doorOpened
Dishwasher: Running -&gt; Paused on doorOpened</label>
      <nail x="94" y="2286"/>
      <nail x="-85" y="2286"/>
      <nail x="-85" y="2720"/>
    </transition>
    <transition>
      <source ref="Dishwasher.Running"/>
      <target ref="Dishwasher.Off"/>
      <label kind="guard" x="102" y="2448">running() &amp;&amp;
Dishwasher_Running_state != Dishwasher_Washing &amp;&amp;
system_quiet()</label>
      <label kind="synchronisation" x="102" y="2499">offer!</label>
      <label kind="assignment" x="102" y="2516">fired_Dishwasher_Running_to_Off_2 = true,
Dishwasher_leave_Running(),
Dishwasher_level = 0,
Dishwasher_state = Dishwasher_Off,
Dishwasher_watch_when_level_2()</label>
      <label kind="comments" x="102" y="2601">Dishwasher: takes the input cancel
Dishwasher: Running -&gt; Off on cancel / level = 0</label>
      <nail x="94" y="2456"/>
      <nail x="-51" y="2456"/>
      <nail x="-51" y="136"/>
    </transition>
    <transition>
      <source ref="Dishwasher.Paused"/>
      <target ref="Dishwasher.Running"/>
      <label kind="guard" x="102" y="2737">running() &amp;&amp;
system_quiet()</label>
      <label kind="synchronisation" x="102" y="2771">offer!</label>
      <label kind="assignment" x="102" y="2788">do_Dishwasher_Paused_to_deep_history()</label>
      <label kind="comments" x="102" y="2805">Dishwasher: takes the input doorClosed
Dishwasher: Paused -&gt; (deep history) on doorClosed</label>
      <nail x="94" y="2745"/>
      <nail x="-68" y="2745"/>
      <nail x="-68" y="374"/>
    </transition>
  </template>
  <template>
    <name>Runtime</name>
    <location id="Runtime.Ready" x="0" y="0">
      <name x="16" y="-40">Ready</name>
    </location>
    <init ref="Runtime.Ready"/>
    <transition>
      <source ref="Runtime.Ready"/>
      <target ref="Runtime.Ready"/>
      <label kind="guard" x="102" y="17">run_phase == phase_starting</label>
      <label kind="synchronisation" x="102" y="34">hurry!</label>
      <label kind="assignment" x="102" y="51">run_phase = phase_running,
Dishwasher_when_level_2_was_true = Dishwasher_level == 2,
fired_Dishwasher_initial_to_Off = true,
Dishwasher_state = Dishwasher_Off</label>
      <label kind="comments" x="102" y="119">The objects take their initial transitions.
Dishwasher: (initial) -&gt; Off</label>
      <nail x="94" y="25"/>
      <nail x="51" y="42"/>
    </transition>
    <transition>
      <source ref="Runtime.Ready"/>
      <target ref="Runtime.Ready"/>
      <label kind="guard" x="102" y="170">running() &amp;&amp;
Dishwasher_queue_event[0] != no_event &amp;&amp;
!Dishwasher_completing() &amp;&amp;
!Dishwasher_reacts()</label>
      <label kind="synchronisation" x="102" y="238">hurry!</label>
      <label kind="assignment" x="102" y="255">Dishwasher_queue_take(0)</label>
      <label kind="comments" x="102" y="272">Dishwasher: drops the event, as it fires no transition</label>
      <nail x="94" y="178"/>
      <nail x="51" y="195"/>
    </transition>
  </template>
  <template>
    <name>Watcher</name>
    <location id="Watcher.between_steps" x="0" y="0">
      <name x="16" y="-40">between_steps</name>
    </location>
    <location id="Watcher.after_step" x="0" y="153">
      <name x="16" y="113">after_step</name>
      <committed/>
    </location>
    <init ref="Watcher.between_steps"/>
    <transition>
      <source ref="Watcher.between_steps"/>
      <target ref="Watcher.after_step"/>
      <label kind="synchronisation" x="102" y="17">hurry?</label>
      <nail x="94" y="25"/>
      <nail x="-51" y="25"/>
      <nail x="-51" y="153"/>
    </transition>
    <transition>
      <source ref="Watcher.between_steps"/>
      <target ref="Watcher.after_step"/>
      <label kind="synchronisation" x="102" y="51">offer?</label>
      <nail x="94" y="59"/>
      <nail x="-51" y="59"/>
      <nail x="-51" y="153"/>
    </transition>
    <transition>
      <source ref="Watcher.after_step"/>
      <target ref="Watcher.between_steps"/>
      <label kind="synchronisation" x="102" y="170">settle!</label>
      <label kind="assignment" x="102" y="187">clear_fired()</label>
      <nail x="94" y="178"/>
      <nail x="-34" y="178"/>
      <nail x="-34" y="0"/>
    </transition>
  </template>
  <template>
    <name>Timer</name>
    <parameter>countdown &amp;left</parameter>
    <declaration>clock elapsed;
countdown wait = 0;</declaration>
    <location id="Timer.timer_new" x="0" y="0">
      <name x="16" y="-40">timer_new</name>
    </location>
    <location id="Timer.timer_off" x="0" y="170">
      <name x="16" y="130">timer_off</name>
    </location>
    <location id="Timer.timer_on" x="0" y="374">
      <name x="16" y="334">timer_on</name>
      <label kind="invariant" x="16" y="354">elapsed &lt;= wait</label>
    </location>
    <init ref="Timer.timer_new"/>
    <transition>
      <source ref="Timer.timer_new"/>
      <target ref="Timer.timer_off"/>
      <label kind="synchronisation" x="102" y="17">hurry?</label>
      <label kind="assignment" x="102" y="34">wait = 0,
elapsed = ticking + 1</label>
      <label kind="comments" x="102" y="68">The system starts.</label>
      <nail x="94" y="25"/>
      <nail x="-51" y="25"/>
      <nail x="-51" y="170"/>
    </transition>
    <transition>
      <source ref="Timer.timer_off"/>
      <target ref="Timer.timer_on"/>
      <label kind="guard" x="102" y="187">left &gt; 0</label>
      <label kind="synchronisation" x="102" y="204">settle?</label>
      <label kind="assignment" x="102" y="221">wait = left,
left = ticking,
elapsed = 0</label>
      <label kind="comments" x="102" y="272">A step has started the timer.</label>
      <nail x="94" y="195"/>
      <nail x="-68" y="195"/>
      <nail x="-68" y="374"/>
    </transition>
    <transition>
      <source ref="Timer.timer_on"/>
      <target ref="Timer.timer_on"/>
      <label kind="guard" x="102" y="391">left &gt; 0 &amp;&amp;
left != ticking</label>
      <label kind="synchronisation" x="102" y="425">settle?</label>
      <label kind="assignment" x="102" y="442">wait = left,
left = ticking,
elapsed = 0</label>
      <label kind="comments" x="102" y="493">A step has started it again.</label>
      <nail x="94" y="399"/>
      <nail x="51" y="416"/>
    </transition>
    <transition>
      <source ref="Timer.timer_on"/>
      <target ref="Timer.timer_off"/>
      <label kind="guard" x="102" y="527">left &lt;= 0</label>
      <label kind="synchronisation" x="102" y="544">settle?</label>
      <label kind="assignment" x="102" y="561">wait = 0,
elapsed = ticking + 1</label>
      <label kind="comments" x="102" y="595">A step has stopped it.</label>
      <nail x="94" y="535"/>
      <nail x="-51" y="535"/>
      <nail x="-51" y="170"/>
    </transition>
    <transition>
      <source ref="Timer.timer_on"/>
      <target ref="Timer.timer_off"/>
      <label kind="guard" x="102" y="629">elapsed &gt;= wait</label>
      <label kind="assignment" x="102" y="646">left = 0,
wait = 0,
elapsed = ticking + 1</label>
      <label kind="comments" x="102" y="697">It is due.</label>
      <nail x="94" y="637"/>
      <nail x="-51" y="637"/>
      <nail x="-51" y="170"/>
    </transition>
  </template>
  <system>Dishwasher_Preparing_water_timer_clock = Timer(Dishwasher_Preparing_water_timer);
Dishwasher_Preparing_heat_timer_clock = Timer(Dishwasher_Preparing_heat_timer);
Dishwasher_Preparing_heat_timer2_clock = Timer(Dishwasher_Preparing_heat_timer2);
Dishwasher_Running_timer_clock = Timer(Dishwasher_Running_timer);
system Dishwasher, Runtime, Watcher, Dishwasher_Preparing_water_timer_clock, Dishwasher_Preparing_heat_timer_clock, Dishwasher_Preparing_heat_timer2_clock, Dishwasher_Running_timer_clock;</system>
  <queries>
    <query>
      <formula>A[] !(run_phase == phase_failed)</formula>
      <comment>within-bounds</comment>
    </query>
    <query>
      <formula>A[] !(running() &amp;&amp; system_deadlocked())</formula>
      <comment>deadlock-free</comment>
    </query>
    <query>
      <formula>E&lt;&gt; fired_Dishwasher_initial_to_Filling</formula>
      <comment>all-reachable</comment>
    </query>
    <query>
      <formula>E&lt;&gt; fired_Dishwasher_Filling_to_Filling</formula>
      <comment>all-reachable</comment>
    </query>
    <query>
      <formula>E&lt;&gt; fired_Dishwasher_Filling_to_Full</formula>
      <comment>all-reachable</comment>
    </query>
    <query>
      <formula>E&lt;&gt; fired_Dishwasher_initial_to_Heating</formula>
      <comment>all-reachable</comment>
    </query>
    <query>
      <formula>E&lt;&gt; fired_Dishwasher_Heating_to_Hot</formula>
      <comment>all-reachable</comment>
    </query>
    <query>
      <formula>E&lt;&gt; fired_Dishwasher_Heating_to_Hot_2</formula>
      <comment>all-reachable</comment>
    </query>
    <query>
      <formula>E&lt;&gt; fired_Dishwasher_initial_to_Preparing</formula>
      <comment>all-reachable</comment>
    </query>
    <query>
      <formula>E&lt;&gt; fired_Dishwasher_Full_to_fork_join</formula>
      <comment>all-reachable</comment>
    </query>
    <query>
      <formula>E&lt;&gt; fired_Dishwasher_Hot_to_fork_join</formula>
      <comment>all-reachable</comment>
    </query>
    <query>
      <formula>E&lt;&gt; fired_Dishwasher_fork_join_to_Washing</formula>
      <comment>all-reachable</comment>
    </query>
    <query>
      <formula>E&lt;&gt; fired_Dishwasher_Washing_to_Finished</formula>
      <comment>all-reachable</comment>
    </query>
    <query>
      <formula>E&lt;&gt; fired_Dishwasher_initial_to_Off</formula>
      <comment>all-reachable</comment>
    </query>
    <query>
      <formula>E&lt;&gt; fired_Dishwasher_Off_to_Running</formula>
      <comment>all-reachable</comment>
    </query>
    <query>
      <formula>E&lt;&gt; fired_Dishwasher_Running_to_Paused</formula>
      <comment>all-reachable</comment>
    </query>
    <query>
      <formula>E&lt;&gt; fired_Dishwasher_Paused_to_deep_history</formula>
      <comment>all-reachable</comment>
    </query>
    <query>
      <formula>E&lt;&gt; fired_Dishwasher_Running_to_Off_2</formula>
      <comment>all-reachable</comment>
    </query>
    <query>
      <formula>E&lt;&gt; fired_Dishwasher_Running_to_Off</formula>
      <comment>all-reachable</comment>
    </query>
    <query>
      <formula>A[] !(running() &amp;&amp; !(!condition_open() || !Dishwasher_heater))</formula>
      <comment>safe</comment>
    </query>
    <query>
      <formula>E&lt;&gt; (running() &amp;&amp; Dishwasher_Running_state == Dishwasher_Washing)</formula>
      <comment>washes</comment>
    </query>
  </queries>
</nta>
