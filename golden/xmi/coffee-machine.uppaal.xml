<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE nta PUBLIC '-//Uppaal Team//DTD Flat System 1.1//EN' 'http://www.it.uu.se/research/group/darts/uppaal/flat-1_2.dtd'>
<nta>
  <declaration>/* coffee-machine, translated by umlcheck. Change the model, not this file.
 * One unit of time here is 20 s in the model.
 *
 * To check every property, each of which holds if its queries are satisfied:
 *   verifyta -t1 coffee-machine.uppaal.xml
 */

const int phase_starting = 0;
const int phase_running = 1;
const int phase_failed = 2;
const int no_state = 0;
const int Panel_Idle = 1;
const int Panel_Busy = 2;
const int Brewer_Ready = 1;
const int Brewer_Pouring = 2;
const int Brewer_Empty = 3;
const int no_event = 0;
const int Panel_done = 1;
const int Brewer_brew = 1;

/* An edge with hurry! is taken before time passes; one with offer! may never be. */
urgent broadcast chan hurry;
broadcast chan offer;
/* Sent after each step, to keep timers and locations in step with the variables. */
broadcast chan settle;

/* A timer is -1 when off and 0 when due. A step starts it by setting its duration. */
const int ticking = 2;
typedef int[-1, ticking] countdown;

/* The system */
int[0, 2] run_phase = phase_starting;

/* Panel */
int[0, 2] Panel_state = no_state;
int[0, 4] Panel_queue_length = 0;
int[0, 1] Panel_queue_event[4];

/* Brewer */
int[0, 3] Brewer_state = no_state;
int[0, 2] Brewer_cups = 0;
countdown Brewer_timer = -1;
int[0, 4] Brewer_queue_length = 0;
int[0, 1] Brewer_queue_event[4];

/* Each is true for a moment after its transition has fired. */
bool fired_Panel_initial_to_Idle = false;
bool fired_Brewer_initial_to_Ready = false;
bool fired_Panel_Busy_to_Idle = false;
bool fired_Panel_Idle_to_Busy = false;
bool fired_Brewer_Pouring_to_Ready = false;
bool fired_Brewer_Ready_to_Pouring = false;
bool fired_Brewer_Ready_to_Empty = false;
bool fired_Brewer_Ready_to_Ready = false;
bool fired_Brewer_Empty_to_Ready = false;

void clear_fired() {
  fired_Panel_initial_to_Idle = false;
  fired_Brewer_initial_to_Ready = false;
  fired_Panel_Busy_to_Idle = false;
  fired_Panel_Idle_to_Busy = false;
  fired_Brewer_Pouring_to_Ready = false;
  fired_Brewer_Ready_to_Pouring = false;
  fired_Brewer_Ready_to_Empty = false;
  fired_Brewer_Ready_to_Ready = false;
  fired_Brewer_Empty_to_Ready = false;
}

bool running() { return run_phase == phase_running; }
bool Panel_reacts() { return Panel_queue_event[0] == Panel_done &amp;&amp; Panel_state == Panel_Busy; }
bool Brewer_reacts() { return Brewer_queue_event[0] == Brewer_brew &amp;&amp; ((Brewer_state == Brewer_Ready &amp;&amp; Brewer_cups &gt; 0) || (Brewer_state == Brewer_Ready &amp;&amp; Brewer_cups == 0)); }
bool system_quiet() { return Panel_queue_event[0] == no_event &amp;&amp; Brewer_queue_event[0] == no_event; }
bool system_deadlocked() { return system_quiet() &amp;&amp; Brewer_timer == -1 &amp;&amp; !(Panel_state == Panel_Idle || (Brewer_state == Brewer_Ready &amp;&amp; Brewer_cups == 0) || Brewer_state == Brewer_Empty); }

void Panel_queue_put(int[0, 1] new_event) {
  if (Panel_queue_length == 4) {
    run_phase = phase_failed;
  } else {
    Panel_queue_event[Panel_queue_length] = new_event;
    Panel_queue_length++;
  }
}

void Panel_queue_take(int at) {
  Panel_queue_length--;
  while (at &lt; Panel_queue_length) {
    Panel_queue_event[at] = Panel_queue_event[at + 1];
    at++;
  }
  Panel_queue_event[at] = 0;
}

void Brewer_queue_put(int[0, 1] new_event) {
  if (Brewer_queue_length == 4) {
    run_phase = phase_failed;
  } else {
    Brewer_queue_event[Brewer_queue_length] = new_event;
    Brewer_queue_length++;
  }
}

void Brewer_queue_take(int at) {
  Brewer_queue_length--;
  while (at &lt; Brewer_queue_length) {
    Brewer_queue_event[at] = Brewer_queue_event[at + 1];
    at++;
  }
  Brewer_queue_event[at] = 0;
}
</declaration>
  <template>
    <name>Panel</name>
    <location id="Panel.not_started" x="0" y="0">
      <name x="16" y="-40">not_started</name>
    </location>
    <location id="Panel.Idle" x="0" y="136">
      <name x="16" y="96">Idle</name>
    </location>
    <location id="Panel.Busy" x="0" y="374">
      <name x="16" y="334">Busy</name>
    </location>
    <init ref="Panel.not_started"/>
    <transition>
      <source ref="Panel.not_started"/>
      <target ref="Panel.Idle"/>
      <label kind="guard" x="102" y="17">Panel_state == Panel_Idle</label>
      <label kind="synchronisation" x="102" y="34">settle?</label>
      <nail x="94" y="25"/>
      <nail x="-51" y="25"/>
      <nail x="-51" y="136"/>
    </transition>
    <transition>
      <source ref="Panel.Busy"/>
      <target ref="Panel.Idle"/>
      <label kind="guard" x="102" y="391">running() &amp;&amp;
Panel_queue_event[0] == Panel_done</label>
      <label kind="synchronisation" x="102" y="425">hurry!</label>
      <label kind="assignment" x="102" y="442">Panel_queue_take(0),
fired_Panel_Busy_to_Idle = true,
Panel_state = Panel_Idle</label>
      <label kind="comments" x="102" y="493">Panel: Busy -&gt; Idle on done</label>
      <nail x="94" y="399"/>
      <nail x="-51" y="399"/>
      <nail x="-51" y="136"/>
    </transition>
    <transition>
      <source ref="Panel.Idle"/>
      <target ref="Panel.Busy"/>
      <label kind="guard" x="102" y="153">running() &amp;&amp;
system_quiet()</label>
      <label kind="synchronisation" x="102" y="187">offer!</label>
      <label kind="assignment" x="102" y="204">fired_Panel_Idle_to_Busy = true,
Brewer_queue_put(Brewer_brew),
Panel_state = Panel_Busy</label>
      <label kind="comments" x="102" y="255">Panel: takes the input coin
Panel: Idle -&gt; Busy on coin / Brewer.brew()</label>
      <nail x="94" y="161"/>
      <nail x="-68" y="161"/>
      <nail x="-68" y="374"/>
    </transition>
  </template>
  <template>
    <name>Brewer</name>
    <location id="Brewer.not_started" x="0" y="0">
      <name x="16" y="-40">not_started</name>
    </location>
    <location id="Brewer.Ready" x="0" y="136">
      <name x="16" y="96">Ready</name>
    </location>
    <location id="Brewer.Pouring" x="0" y="731">
      <name x="16" y="691">Pouring</name>
    </location>
    <location id="Brewer.Empty" x="0" y="969">
      <name x="16" y="929">Empty</name>
    </location>
    <init ref="Brewer.not_started"/>
    <transition>
      <source ref="Brewer.not_started"/>
      <target ref="Brewer.Ready"/>
      <label kind="guard" x="102" y="17">Brewer_state == Brewer_Ready</label>
      <label kind="synchronisation" x="102" y="34">settle?</label>
      <nail x="94" y="25"/>
      <nail x="-51" y="25"/>
      <nail x="-51" y="136"/>
    </transition>
    <transition>
      <source ref="Brewer.Pouring"/>
      <target ref="Brewer.Ready"/>
      <label kind="guard" x="102" y="748">running() &amp;&amp;
Brewer_timer == 0</label>
      <label kind="synchronisation" x="102" y="782">hurry!</label>
      <label kind="assignment" x="102" y="799">fired_Brewer_Pouring_to_Ready = true,
Brewer_timer = -1,
Panel_queue_put(Panel_done),
Brewer_state = Brewer_Ready</label>
      <label kind="comments" x="102" y="867">Brewer: Pouring -&gt; Ready on after(20 s) / Panel.done()</label>
      <nail x="94" y="756"/>
      <nail x="-51" y="756"/>
      <nail x="-51" y="136"/>
    </transition>
    <transition>
      <source ref="Brewer.Ready"/>
      <target ref="Brewer.Pouring"/>
      <label kind="guard" x="102" y="153">running() &amp;&amp;
Brewer_queue_event[0] == Brewer_brew &amp;&amp;
Brewer_cups &gt; 0</label>
      <label kind="synchronisation" x="102" y="204">hurry!</label>
      <label kind="assignment" x="102" y="221">Brewer_queue_take(0),
fired_Brewer_Ready_to_Pouring = true,
Brewer_cups = Brewer_cups - 1,
Brewer_state = Brewer_Pouring,
Brewer_timer = 1</label>
      <label kind="comments" x="102" y="306">Brewer: Ready -&gt; Pouring on brew [cups &gt; 0] / cups--</label>
      <nail x="94" y="161"/>
      <nail x="-68" y="161"/>
      <nail x="-68" y="731"/>
    </transition>
    <transition>
      <source ref="Brewer.Ready"/>
      <target ref="Brewer.Empty"/>
      <label kind="guard" x="102" y="340">running() &amp;&amp;
Brewer_queue_event[0] == Brewer_brew &amp;&amp;
Brewer_cups == 0</label>
      <label kind="synchronisation" x="102" y="391">hurry!</label>
      <label kind="assignment" x="102" y="408">Brewer_queue_take(0),
fired_Brewer_Ready_to_Empty = true,
Brewer_state = Brewer_Empty</label>
      <label kind="comments" x="102" y="459">Brewer: Ready -&gt; Empty on brew [cups == 0]</label>
      <nail x="94" y="348"/>
      <nail x="-85" y="348"/>
      <nail x="-85" y="969"/>
    </transition>
    <transition>
      <source ref="Brewer.Ready"/>
      <target ref="Brewer.Ready"/>
      <label kind="guard" x="102" y="493">running() &amp;&amp;
Brewer_cups == 0 &amp;&amp;
system_quiet()</label>
      <label kind="synchronisation" x="102" y="544">offer!</label>
      <label kind="assignment" x="102" y="561">fired_Brewer_Ready_to_Ready = true,
Brewer_cups = 2,
Brewer_state = Brewer_Ready</label>
      <label kind="comments" x="102" y="612">Brewer: takes the input refill
Brewer: Ready -&gt; Ready on refill [cups == 0] / cups = 2</label>
      <nail x="94" y="501"/>
      <nail x="51" y="518"/>
    </transition>
    <transition>
      <source ref="Brewer.Empty"/>
      <target ref="Brewer.Ready"/>
      <label kind="guard" x="102" y="986">running() &amp;&amp;
system_quiet()</label>
      <label kind="synchronisation" x="102" y="1020">offer!</label>
      <label kind="assignment" x="102" y="1037">fired_Brewer_Empty_to_Ready = true,
Brewer_cups = 2,
Brewer_state = Brewer_Ready</label>
      <label kind="comments" x="102" y="1088">Brewer: takes the input refill
Brewer: Empty -&gt; Ready on refill / cups = 2</label>
      <nail x="94" y="994"/>
      <nail x="-51" y="994"/>
      <nail x="-51" y="136"/>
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
fired_Panel_initial_to_Idle = true,
Panel_state = Panel_Idle,
fired_Brewer_initial_to_Ready = true,
Brewer_state = Brewer_Ready</label>
      <label kind="comments" x="102" y="136">The objects take their initial transitions.
Panel: (initial) -&gt; Idle
Brewer: (initial) -&gt; Ready</label>
      <nail x="94" y="25"/>
      <nail x="51" y="42"/>
    </transition>
    <transition>
      <source ref="Runtime.Ready"/>
      <target ref="Runtime.Ready"/>
      <label kind="guard" x="102" y="204">running() &amp;&amp;
Panel_queue_event[0] != no_event &amp;&amp;
!Panel_reacts()</label>
      <label kind="synchronisation" x="102" y="255">hurry!</label>
      <label kind="assignment" x="102" y="272">Panel_queue_take(0)</label>
      <label kind="comments" x="102" y="289">Panel: drops the event, as it fires no transition</label>
      <nail x="94" y="212"/>
      <nail x="51" y="229"/>
    </transition>
    <transition>
      <source ref="Runtime.Ready"/>
      <target ref="Runtime.Ready"/>
      <label kind="guard" x="102" y="323">running() &amp;&amp;
Brewer_queue_event[0] != no_event &amp;&amp;
!Brewer_reacts()</label>
      <label kind="synchronisation" x="102" y="374">hurry!</label>
      <label kind="assignment" x="102" y="391">Brewer_queue_take(0)</label>
      <label kind="comments" x="102" y="408">Brewer: drops the event, as it fires no transition</label>
      <nail x="94" y="331"/>
      <nail x="51" y="348"/>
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
  <system>Brewer_timer_clock = Timer(Brewer_timer);
system Panel, Brewer, Runtime, Watcher, Brewer_timer_clock;</system>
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
      <formula>E&lt;&gt; fired_Panel_initial_to_Idle</formula>
      <comment>all-reachable</comment>
    </query>
    <query>
      <formula>E&lt;&gt; fired_Panel_Idle_to_Busy</formula>
      <comment>all-reachable</comment>
    </query>
    <query>
      <formula>E&lt;&gt; fired_Panel_Busy_to_Idle</formula>
      <comment>all-reachable</comment>
    </query>
    <query>
      <formula>E&lt;&gt; fired_Brewer_initial_to_Ready</formula>
      <comment>all-reachable</comment>
    </query>
    <query>
      <formula>E&lt;&gt; fired_Brewer_Ready_to_Pouring</formula>
      <comment>all-reachable</comment>
    </query>
    <query>
      <formula>E&lt;&gt; fired_Brewer_Ready_to_Empty</formula>
      <comment>all-reachable</comment>
    </query>
    <query>
      <formula>E&lt;&gt; fired_Brewer_Pouring_to_Ready</formula>
      <comment>all-reachable</comment>
    </query>
    <query>
      <formula>E&lt;&gt; fired_Brewer_Empty_to_Ready</formula>
      <comment>all-reachable</comment>
    </query>
    <query>
      <formula>E&lt;&gt; fired_Brewer_Ready_to_Ready</formula>
      <comment>all-reachable</comment>
    </query>
  </queries>
</nta>
