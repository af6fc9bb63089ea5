<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE nta PUBLIC '-//Uppaal Team//DTD Flat System 1.1//EN' 'http://www.it.uu.se/research/group/darts/uppaal/flat-1_2.dtd'>
<nta>
  <declaration>/* door, translated by umlcheck. Change the model, not this file.
 *
 * To check every property, each of which holds if its queries are satisfied:
 *   verifyta -t1 door.uppaal.xml
 */

const int phase_starting = 0;
const int phase_running = 1;
const int phase_failed = 2;
const int no_state = 0;
const int Door_Closed = 1;
const int Door_Open = 2;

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

/* Door */
int[0, 2] Door_state = no_state;
bool Door_locked = false;
countdown Door_timer = -1;

/* Each is true for a moment after its transition has fired. */
bool fired_Door_initial_to_Closed = false;
bool fired_Door_Open_to_Closed = false;
bool fired_Door_Closed_to_Open = false;
bool fired_Door_Closed_to_Closed = false;

void clear_fired() {
  fired_Door_initial_to_Closed = false;
  fired_Door_Open_to_Closed = false;
  fired_Door_Closed_to_Open = false;
  fired_Door_Closed_to_Closed = false;
}

bool running() { return run_phase == phase_running; }
bool system_deadlocked() { return Door_timer == -1 &amp;&amp; !((Door_state == Door_Closed &amp;&amp; !Door_locked) || Door_state == Door_Closed); }
</declaration>
  <template>
    <name>Door</name>
    <location id="Door.not_started" x="0" y="0">
      <name x="16" y="-34">not_started</name>
    </location>
    <location id="Door.Closed" x="540" y="0">
      <name x="556" y="-34">Closed</name>
    </location>
    <location id="Door.Open" x="1920" y="0">
      <name x="1936" y="-34">Open</name>
    </location>
    <init ref="Door.not_started"/>
    <transition>
      <source ref="Door.not_started"/>
      <target ref="Door.Closed"/>
      <label kind="guard" x="68" y="17">Door_state == Door_Closed</label>
      <label kind="synchronisation" x="68" y="34">settle?</label>
      <nail x="60" y="55"/>
      <nail x="404" y="55"/>
    </transition>
    <transition>
      <source ref="Door.Open"/>
      <target ref="Door.Closed"/>
      <label kind="guard" x="1988" y="17">running() &amp;&amp;
Door_timer == 0</label>
      <label kind="synchronisation" x="1988" y="51">hurry!</label>
      <label kind="assignment" x="1988" y="68">fired_Door_Open_to_Closed = true,
Door_timer = -1,
Door_state = Door_Closed</label>
      <label kind="comments" x="1988" y="119">Door: Open -&gt; Closed on after(10 s)</label>
      <nail x="1980" y="140"/>
      <nail x="2989" y="140"/>
    </transition>
    <transition>
      <source ref="Door.Closed"/>
      <target ref="Door.Open"/>
      <label kind="guard" x="608" y="17">running() &amp;&amp;
!Door_locked</label>
      <label kind="synchronisation" x="608" y="51">offer!</label>
      <label kind="assignment" x="608" y="68">fired_Door_Closed_to_Open = true,
Door_state = Door_Open,
Door_timer = 1</label>
      <label kind="comments" x="608" y="119">Door: takes the input push
Door: Closed -&gt; Open on push [!locked]</label>
      <nail x="600" y="157"/>
      <nail x="1784" y="157"/>
    </transition>
    <transition>
      <source ref="Door.Closed"/>
      <target ref="Door.Closed"/>
      <label kind="guard" x="608" y="170">running()</label>
      <label kind="synchronisation" x="608" y="187">offer!</label>
      <label kind="assignment" x="608" y="204">fired_Door_Closed_to_Closed = true,
Door_locked = !Door_locked</label>
      <label kind="comments" x="608" y="238">Door: takes the input turnKey
Door: Closed (internal) on turnKey / locked = !locked</label>
      <nail x="506" y="276"/>
      <nail x="1784" y="276"/>
      <nail x="600" y="276"/>
    </transition>
  </template>
  <template>
    <name>Runtime</name>
    <location id="Runtime.Ready" x="0" y="0">
      <name x="16" y="-34">Ready</name>
    </location>
    <init ref="Runtime.Ready"/>
    <transition>
      <source ref="Runtime.Ready"/>
      <target ref="Runtime.Ready"/>
      <label kind="guard" x="68" y="17">run_phase == phase_starting</label>
      <label kind="synchronisation" x="68" y="34">hurry!</label>
      <label kind="assignment" x="68" y="51">run_phase = phase_running,
fired_Door_initial_to_Closed = true,
Door_state = Door_Closed</label>
      <label kind="comments" x="68" y="102">The objects take their initial transitions.
Door: (initial) -&gt; Closed</label>
      <nail x="-34" y="140"/>
      <nail x="1034" y="140"/>
      <nail x="60" y="140"/>
    </transition>
  </template>
  <template>
    <name>Watcher</name>
    <location id="Watcher.between_steps" x="0" y="0">
      <name x="16" y="-34">between_steps</name>
    </location>
    <location id="Watcher.after_step" x="365" y="0">
      <name x="381" y="-34">after_step</name>
      <committed/>
    </location>
    <init ref="Watcher.between_steps"/>
    <transition>
      <source ref="Watcher.between_steps"/>
      <target ref="Watcher.after_step"/>
      <label kind="synchronisation" x="68" y="17">hurry?</label>
      <nail x="60" y="38"/>
      <nail x="229" y="38"/>
    </transition>
    <transition>
      <source ref="Watcher.between_steps"/>
      <target ref="Watcher.after_step"/>
      <label kind="synchronisation" x="68" y="51">offer?</label>
      <nail x="60" y="72"/>
      <nail x="229" y="72"/>
    </transition>
    <transition>
      <source ref="Watcher.after_step"/>
      <target ref="Watcher.between_steps"/>
      <label kind="synchronisation" x="433" y="17">settle!</label>
      <label kind="assignment" x="433" y="34">clear_fired()</label>
      <nail x="425" y="55"/>
      <nail x="601" y="55"/>
    </transition>
  </template>
  <template>
    <name>Timer</name>
    <parameter>countdown &amp;left</parameter>
    <declaration>clock elapsed;
countdown wait = 0;</declaration>
    <location id="Timer.timer_new" x="0" y="0">
      <name x="16" y="-34">timer_new</name>
    </location>
    <location id="Timer.timer_off" x="687" y="0">
      <name x="703" y="-34">timer_off</name>
    </location>
    <location id="Timer.timer_on" x="1857" y="0">
      <name x="1873" y="-34">timer_on</name>
      <label kind="invariant" x="1873" y="17">elapsed &lt;= wait</label>
    </location>
    <init ref="Timer.timer_new"/>
    <transition>
      <source ref="Timer.timer_new"/>
      <target ref="Timer.timer_off"/>
      <label kind="synchronisation" x="68" y="17">hurry?</label>
      <label kind="assignment" x="68" y="34">wait = 0,
elapsed = ticking + 1</label>
      <label kind="comments" x="68" y="68">The system starts.</label>
      <nail x="60" y="89"/>
      <nail x="551" y="89"/>
    </transition>
    <transition>
      <source ref="Timer.timer_off"/>
      <target ref="Timer.timer_on"/>
      <label kind="guard" x="755" y="17">left &gt; 0</label>
      <label kind="synchronisation" x="755" y="34">settle?</label>
      <label kind="assignment" x="755" y="51">wait = left,
left = ticking,
elapsed = 0</label>
      <label kind="comments" x="755" y="102">A step has started the timer.</label>
      <nail x="747" y="123"/>
      <nail x="1721" y="123"/>
    </transition>
    <transition>
      <source ref="Timer.timer_on"/>
      <target ref="Timer.timer_on"/>
      <label kind="guard" x="1925" y="17">left &gt; 0 &amp;&amp;
left != ticking</label>
      <label kind="synchronisation" x="1925" y="51">settle?</label>
      <label kind="assignment" x="1925" y="68">wait = left,
left = ticking,
elapsed = 0</label>
      <label kind="comments" x="1925" y="119">A step has started it again.</label>
      <nail x="1823" y="140"/>
      <nail x="2891" y="140"/>
      <nail x="1917" y="140"/>
    </transition>
    <transition>
      <source ref="Timer.timer_on"/>
      <target ref="Timer.timer_off"/>
      <label kind="guard" x="1925" y="153">left &lt;= 0</label>
      <label kind="synchronisation" x="1925" y="170">settle?</label>
      <label kind="assignment" x="1925" y="187">wait = 0,
elapsed = ticking + 1</label>
      <label kind="comments" x="1925" y="221">A step has stopped it.</label>
      <nail x="1917" y="242"/>
      <nail x="2891" y="242"/>
    </transition>
    <transition>
      <source ref="Timer.timer_on"/>
      <target ref="Timer.timer_off"/>
      <label kind="guard" x="1925" y="255">elapsed &gt;= wait</label>
      <label kind="assignment" x="1925" y="272">left = 0,
wait = 0,
elapsed = ticking + 1</label>
      <label kind="comments" x="1925" y="323">It is due.</label>
      <nail x="1917" y="344"/>
      <nail x="2891" y="344"/>
    </transition>
  </template>
  <system>Door_timer_clock = Timer(Door_timer);
system Door, Runtime, Watcher, Door_timer_clock;</system>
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
      <formula>E&lt;&gt; fired_Door_initial_to_Closed</formula>
      <comment>all-reachable</comment>
    </query>
    <query>
      <formula>E&lt;&gt; fired_Door_Closed_to_Open</formula>
      <comment>all-reachable</comment>
    </query>
    <query>
      <formula>E&lt;&gt; fired_Door_Open_to_Closed</formula>
      <comment>all-reachable</comment>
    </query>
    <query>
      <formula>E&lt;&gt; fired_Door_Closed_to_Closed</formula>
      <comment>all-reachable</comment>
    </query>
  </queries>
</nta>
