<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE nta PUBLIC '-//Uppaal Team//DTD Flat System 1.1//EN' 'http://www.it.uu.se/research/group/darts/uppaal/flat-1_2.dtd'>
<nta>
  <declaration>/* 3-handled, translated by umlcheck. Change the model, not this file.
 *
 * To check every property, each of which holds if its queries are satisfied:
 *   verifyta -t1 3-handled.uppaal.xml
 */

const int phase_starting = 0;
const int phase_running = 1;
const int phase_failed = 2;
const int taken_none = 0;
const int taken_UC1 = 1;
const int taken_UC2 = 2;
const int taken_UC4 = 3;
const int UC1_idle = 0;
const int UC1_begun = 1;
const int UC1_at_1 = 2;
const int UC1_at_2 = 3;
const int UC1_at_1a = 4;
const int UC1_at_1a1 = 5;
const int UC1_at_1a2 = 6;
const int UC2_idle = 0;
const int UC2_begun = 1;
const int UC2_at_1 = 2;
const int UC2_at_2 = 3;
const int UC2_2_includes_UC3 = 4;
const int UC2_at_3 = 5;
const int UC2_at_4 = 6;
const int UC2_at_2a = 7;
const int UC2_at_2a1 = 8;
const int UC2_at_2a2 = 9;
const int UC3_idle = 0;
const int UC3_begun = 1;
const int UC3_at_1 = 2;
const int UC3_at_2 = 3;
const int UC3_at_3 = 4;
const int UC3_at_2a = 5;
const int UC3_at_2a1 = 6;
const int UC3_at_1a = 7;
const int UC3_at_1a1 = 8;
const int UC4_idle = 0;
const int UC4_begun = 1;
const int UC4_at_1 = 2;
const int UC4_at_2 = 3;
const int UC4_at_3 = 4;

/* An edge with hurry! is taken before time passes; one with offer! may never be. */
urgent broadcast chan hurry;
broadcast chan offer;
/* Sent after each step, to keep timers and locations in step with the variables. */
broadcast chan settle;
/* True in the middle of a step, where queries do not look. */
bool busy = false;

/* The system */
int[0, 2] run_phase = phase_starting;
int[0, 1] run_slice = 0;
int[0, 3] current_use_case = taken_none;
bool flag_full = false;
bool account_created = false;
bool session_is_open = false;
bool plot_created = false;

/* UC1 */
int[0, 6] UC1_step = UC1_idle;
bool UC1_done = false;

/* UC2 */
int[0, 9] UC2_step = UC2_idle;
bool UC2_done = false;

/* UC3 */
int[0, 8] UC3_step = UC3_idle;

/* UC4 */
int[0, 4] UC4_step = UC4_idle;
bool UC4_done = false;

/* Each is true for a moment after its transition has fired. */
bool fired_UC1_1 = false;
bool fired_UC1_2 = false;
bool fired_UC1_1a = false;
bool fired_UC1_1a1 = false;
bool fired_UC1_1a2 = false;
bool fired_UC2_1 = false;
bool fired_UC2_2 = false;
bool fired_UC2_3 = false;
bool fired_UC2_4 = false;
bool fired_UC2_2a = false;
bool fired_UC2_2a1 = false;
bool fired_UC2_2a2 = false;
bool fired_UC3_1 = false;
bool fired_UC3_2 = false;
bool fired_UC3_3 = false;
bool fired_UC3_2a = false;
bool fired_UC3_2a1 = false;
bool fired_UC3_1a = false;
bool fired_UC3_1a1 = false;
bool fired_UC4_1 = false;
bool fired_UC4_2 = false;
bool fired_UC4_3 = false;

void clear_fired() {
  fired_UC1_1 = false;
  fired_UC1_2 = false;
  fired_UC1_1a = false;
  fired_UC1_1a1 = false;
  fired_UC1_1a2 = false;
  fired_UC2_1 = false;
  fired_UC2_2 = false;
  fired_UC2_3 = false;
  fired_UC2_4 = false;
  fired_UC2_2a = false;
  fired_UC2_2a1 = false;
  fired_UC2_2a2 = false;
  fired_UC3_1 = false;
  fired_UC3_2 = false;
  fired_UC3_3 = false;
  fired_UC3_2a = false;
  fired_UC3_2a1 = false;
  fired_UC3_1a = false;
  fired_UC3_1a1 = false;
  fired_UC4_1 = false;
  fired_UC4_2 = false;
  fired_UC4_3 = false;
}

bool running() { return run_phase == phase_running; }
</declaration>
  <template>
    <name>UC1_Sign_up</name>
    <location id="UC1_Sign_up.idle" x="0" y="0">
      <name x="16" y="-34">idle</name>
    </location>
    <location id="UC1_Sign_up.begun" x="540" y="0">
      <name x="556" y="-34">begun</name>
    </location>
    <location id="UC1_Sign_up.at_1" x="2529" y="0">
      <name x="2545" y="-34">at_1</name>
    </location>
    <location id="UC1_Sign_up.at_2" x="4575" y="0">
      <name x="4591" y="-34">at_2</name>
    </location>
    <location id="UC1_Sign_up.at_1a" x="4575" y="221">
      <name x="4591" y="187">at_1a</name>
    </location>
    <location id="UC1_Sign_up.at_1a1" x="5920" y="0">
      <name x="5936" y="-34">at_1a1</name>
    </location>
    <location id="UC1_Sign_up.at_1a2" x="7111" y="0">
      <name x="7127" y="-34">at_1a2</name>
    </location>
    <location id="UC1_Sign_up.from_at_1" x="3062" y="0">
      <name x="3078" y="-34">from_at_1</name>
      <committed/>
    </location>
    <init ref="UC1_Sign_up.idle"/>
    <transition>
      <source ref="UC1_Sign_up.idle"/>
      <target ref="UC1_Sign_up.begun"/>
      <label kind="guard" x="68" y="17">UC1_step == UC1_begun</label>
      <label kind="synchronisation" x="68" y="34">settle?</label>
      <nail x="60" y="55"/>
      <nail x="404" y="55"/>
    </transition>
    <transition>
      <source ref="UC1_Sign_up.begun"/>
      <target ref="UC1_Sign_up.at_1"/>
      <label kind="guard" x="608" y="17">running()</label>
      <label kind="synchronisation" x="608" y="34">hurry!</label>
      <label kind="assignment" x="608" y="51">fired_UC1_1 = true,
UC1_step = UC1_at_1</label>
      <label kind="comments" x="608" y="85">UC1/1: The visitor enters a name and an e-mail address.</label>
      <nail x="600" y="106"/>
      <nail x="2393" y="106"/>
    </transition>
    <transition>
      <source ref="UC1_Sign_up.at_1"/>
      <target ref="UC1_Sign_up.from_at_1"/>
      <label kind="guard" x="2597" y="17">running()</label>
      <label kind="synchronisation" x="2597" y="34">hurry!</label>
      <label kind="assignment" x="2597" y="51">busy = true</label>
      <nail x="2589" y="72"/>
      <nail x="2926" y="72"/>
    </transition>
    <transition>
      <source ref="UC1_Sign_up.from_at_1"/>
      <target ref="UC1_Sign_up.at_2"/>
      <label kind="assignment" x="3130" y="17">fired_UC1_2 = true,
UC1_step = UC1_at_2,
busy = false</label>
      <label kind="comments" x="3130" y="68">UC1/2: The portal creates an account. #create:account</label>
      <nail x="3122" y="89"/>
      <nail x="4439" y="89"/>
    </transition>
    <transition>
      <source ref="UC1_Sign_up.from_at_1"/>
      <target ref="UC1_Sign_up.at_1a"/>
      <label kind="assignment" x="3130" y="102">fired_UC1_1a = true,
UC1_step = UC1_at_1a,
busy = false</label>
      <label kind="comments" x="3130" y="153">UC1/1a: The address is malformed.</label>
      <nail x="3122" y="174"/>
      <nail x="4439" y="174"/>
    </transition>
    <transition>
      <source ref="UC1_Sign_up.at_2"/>
      <target ref="UC1_Sign_up.idle"/>
      <label kind="guard" x="4643" y="17">running()</label>
      <label kind="synchronisation" x="4643" y="34">hurry!</label>
      <label kind="assignment" x="4643" y="51">account_created = true,
UC1_step = UC1_idle,
UC1_done = true,
current_use_case = taken_none</label>
      <label kind="comments" x="4643" y="119">UC1: ends</label>
      <nail x="4635" y="140"/>
      <nail x="5784" y="140"/>
    </transition>
    <transition>
      <source ref="UC1_Sign_up.at_1a"/>
      <target ref="UC1_Sign_up.at_1a1"/>
      <label kind="guard" x="4643" y="238">running()</label>
      <label kind="synchronisation" x="4643" y="255">hurry!</label>
      <label kind="assignment" x="4643" y="272">fired_UC1_1a1 = true,
UC1_step = UC1_at_1a1</label>
      <label kind="comments" x="4643" y="306">UC1/1a1: The portal points out the mistake.</label>
      <nail x="4635" y="327"/>
      <nail x="5784" y="327"/>
    </transition>
    <transition>
      <source ref="UC1_Sign_up.at_1a1"/>
      <target ref="UC1_Sign_up.at_1a2"/>
      <label kind="guard" x="5988" y="17">running()</label>
      <label kind="synchronisation" x="5988" y="34">hurry!</label>
      <label kind="assignment" x="5988" y="51">fired_UC1_1a2 = true,
UC1_step = UC1_at_1a2</label>
      <label kind="comments" x="5988" y="85">UC1/1a2: Use case resumes at step 1.</label>
      <nail x="5980" y="106"/>
      <nail x="6975" y="106"/>
    </transition>
    <transition>
      <source ref="UC1_Sign_up.at_1a2"/>
      <target ref="UC1_Sign_up.at_1"/>
      <label kind="guard" x="7179" y="17">running()</label>
      <label kind="synchronisation" x="7179" y="34">hurry!</label>
      <label kind="assignment" x="7179" y="51">fired_UC1_1 = true,
UC1_step = UC1_at_1</label>
      <label kind="comments" x="7179" y="85">UC1/1: The visitor enters a name and an e-mail address.</label>
      <nail x="7171" y="106"/>
      <nail x="8964" y="106"/>
    </transition>
  </template>
  <template>
    <name>UC2_Book_a_plot</name>
    <location id="UC2_Book_a_plot.idle" x="0" y="0">
      <name x="16" y="-34">idle</name>
    </location>
    <location id="UC2_Book_a_plot.begun" x="540" y="0">
      <name x="556" y="-34">begun</name>
    </location>
    <location id="UC2_Book_a_plot.at_1" x="2221" y="0">
      <name x="2237" y="-34">at_1</name>
    </location>
    <location id="UC2_Book_a_plot.at_2" x="3580" y="0">
      <name x="3596" y="-34">at_2</name>
    </location>
    <location id="UC2_Book_a_plot.n2_includes_UC3" x="4757" y="0">
      <name x="4773" y="-34">n2_includes_UC3</name>
    </location>
    <location id="UC2_Book_a_plot.at_3" x="6810" y="0">
      <name x="6826" y="-34">at_3</name>
    </location>
    <location id="UC2_Book_a_plot.at_4" x="8484" y="0">
      <name x="8500" y="-34">at_4</name>
    </location>
    <location id="UC2_Book_a_plot.at_2a" x="6810" y="187">
      <name x="6826" y="153">at_2a</name>
    </location>
    <location id="UC2_Book_a_plot.at_2a1" x="8484" y="221">
      <name x="8500" y="187">at_2a1</name>
    </location>
    <location id="UC2_Book_a_plot.at_2a2" x="9346" y="0">
      <name x="9362" y="-34">at_2a2</name>
    </location>
    <location id="UC2_Book_a_plot.from_2_includes_UC3" x="5297" y="0">
      <name x="5313" y="-34">from_2_includes_UC3</name>
      <committed/>
    </location>
    <init ref="UC2_Book_a_plot.idle"/>
    <transition>
      <source ref="UC2_Book_a_plot.idle"/>
      <target ref="UC2_Book_a_plot.begun"/>
      <label kind="guard" x="68" y="17">UC2_step == UC2_begun</label>
      <label kind="synchronisation" x="68" y="34">settle?</label>
      <nail x="60" y="55"/>
      <nail x="404" y="55"/>
    </transition>
    <transition>
      <source ref="UC2_Book_a_plot.begun"/>
      <target ref="UC2_Book_a_plot.at_1"/>
      <label kind="guard" x="608" y="17">running()</label>
      <label kind="synchronisation" x="608" y="34">hurry!</label>
      <label kind="assignment" x="608" y="51">fired_UC2_1 = true,
UC2_step = UC2_at_1</label>
      <label kind="comments" x="608" y="85">UC2/1: The gardener signs in. #use:account #open:session</label>
      <nail x="600" y="106"/>
      <nail x="2085" y="106"/>
    </transition>
    <transition>
      <source ref="UC2_Book_a_plot.at_1"/>
      <target ref="UC2_Book_a_plot.at_2"/>
      <label kind="guard" x="2289" y="17">running()</label>
      <label kind="synchronisation" x="2289" y="34">hurry!</label>
      <label kind="assignment" x="2289" y="51">session_is_open = true,
fired_UC2_2 = true,
UC2_step = UC2_at_2</label>
      <label kind="comments" x="2289" y="102">UC2/2: Include use-case "Pick a plot".</label>
      <nail x="2281" y="123"/>
      <nail x="3444" y="123"/>
    </transition>
    <transition>
      <source ref="UC2_Book_a_plot.at_2"/>
      <target ref="UC2_Book_a_plot.n2_includes_UC3"/>
      <label kind="guard" x="3648" y="17">running()</label>
      <label kind="synchronisation" x="3648" y="34">hurry!</label>
      <label kind="assignment" x="3648" y="51">UC3_step = UC3_begun,
UC2_step = UC2_2_includes_UC3</label>
      <label kind="comments" x="3648" y="85">UC3: is included: Pick a plot</label>
      <nail x="3640" y="106"/>
      <nail x="4621" y="106"/>
    </transition>
    <transition>
      <source ref="UC2_Book_a_plot.n2_includes_UC3"/>
      <target ref="UC2_Book_a_plot.from_2_includes_UC3"/>
      <label kind="guard" x="4825" y="17">running() &amp;&amp;
UC3_step == UC3_idle</label>
      <label kind="synchronisation" x="4825" y="51">hurry!</label>
      <label kind="assignment" x="4825" y="68">busy = true</label>
      <nail x="4817" y="89"/>
      <nail x="5161" y="89"/>
    </transition>
    <transition>
      <source ref="UC2_Book_a_plot.from_2_includes_UC3"/>
      <target ref="UC2_Book_a_plot.at_3"/>
      <label kind="guard" x="5365" y="17">!flag_full</label>
      <label kind="assignment" x="5365" y="34">fired_UC2_3 = true,
UC2_step = UC2_at_3,
busy = false</label>
      <label kind="comments" x="5365" y="85">UC2/3: The portal books the plot. #use:plot</label>
      <nail x="5357" y="106"/>
      <nail x="6674" y="106"/>
    </transition>
    <transition>
      <source ref="UC2_Book_a_plot.from_2_includes_UC3"/>
      <target ref="UC2_Book_a_plot.at_2a"/>
      <label kind="guard" x="5365" y="119">flag_full</label>
      <label kind="assignment" x="5365" y="136">fired_UC2_2a = true,
UC2_step = UC2_at_2a,
busy = false</label>
      <label kind="comments" x="5365" y="187">UC2/2a: No plot was picked. #on:full</label>
      <nail x="5357" y="208"/>
      <nail x="6674" y="208"/>
    </transition>
    <transition>
      <source ref="UC2_Book_a_plot.at_3"/>
      <target ref="UC2_Book_a_plot.at_4"/>
      <label kind="guard" x="6878" y="17">running()</label>
      <label kind="synchronisation" x="6878" y="34">hurry!</label>
      <label kind="assignment" x="6878" y="51">fired_UC2_4 = true,
UC2_step = UC2_at_4</label>
      <label kind="comments" x="6878" y="85">UC2/4: The gardener signs out. #close:session</label>
      <nail x="6870" y="106"/>
      <nail x="8348" y="106"/>
    </transition>
    <transition>
      <source ref="UC2_Book_a_plot.at_4"/>
      <target ref="UC2_Book_a_plot.idle"/>
      <label kind="guard" x="8552" y="17">running()</label>
      <label kind="synchronisation" x="8552" y="34">hurry!</label>
      <label kind="assignment" x="8552" y="51">session_is_open = false,
UC2_step = UC2_idle,
UC2_done = true,
current_use_case = taken_none</label>
      <label kind="comments" x="8552" y="119">UC2: ends</label>
      <nail x="8544" y="140"/>
      <nail x="9210" y="140"/>
    </transition>
    <transition>
      <source ref="UC2_Book_a_plot.at_2a"/>
      <target ref="UC2_Book_a_plot.at_2a1"/>
      <label kind="guard" x="6878" y="204">running()</label>
      <label kind="synchronisation" x="6878" y="221">hurry!</label>
      <label kind="assignment" x="6878" y="238">fired_UC2_2a1 = true,
UC2_step = UC2_at_2a1</label>
      <label kind="comments" x="6878" y="272">UC2/2a1: The portal signs the gardener out. #close:session</label>
      <nail x="6870" y="293"/>
      <nail x="8348" y="293"/>
    </transition>
    <transition>
      <source ref="UC2_Book_a_plot.at_2a1"/>
      <target ref="UC2_Book_a_plot.at_2a2"/>
      <label kind="guard" x="8552" y="238">running()</label>
      <label kind="synchronisation" x="8552" y="255">hurry!</label>
      <label kind="assignment" x="8552" y="272">session_is_open = false,
fired_UC2_2a2 = true,
UC2_step = UC2_at_2a2</label>
      <label kind="comments" x="8552" y="323">UC2/2a2: Use-case aborts.</label>
      <nail x="8544" y="344"/>
      <nail x="9210" y="344"/>
    </transition>
    <transition>
      <source ref="UC2_Book_a_plot.at_2a2"/>
      <target ref="UC2_Book_a_plot.idle"/>
      <label kind="guard" x="9414" y="17">running()</label>
      <label kind="synchronisation" x="9414" y="34">hurry!</label>
      <label kind="assignment" x="9414" y="51">UC2_step = UC2_idle,
UC2_done = true,
current_use_case = taken_none</label>
      <label kind="comments" x="9414" y="102">UC2: aborts</label>
      <nail x="9406" y="123"/>
      <nail x="9750" y="123"/>
    </transition>
  </template>
  <template>
    <name>UC3_Pick_a_plot</name>
    <location id="UC3_Pick_a_plot.idle" x="0" y="0">
      <name x="16" y="-34">idle</name>
    </location>
    <location id="UC3_Pick_a_plot.begun" x="540" y="0">
      <name x="556" y="-34">begun</name>
    </location>
    <location id="UC3_Pick_a_plot.at_1" x="2368" y="0">
      <name x="2384" y="-34">at_1</name>
    </location>
    <location id="UC3_Pick_a_plot.at_2" x="4253" y="0">
      <name x="4269" y="-34">at_2</name>
    </location>
    <location id="UC3_Pick_a_plot.at_3" x="5920" y="0">
      <name x="5936" y="-34">at_3</name>
    </location>
    <location id="UC3_Pick_a_plot.at_2a" x="4253" y="187">
      <name x="4269" y="153">at_2a</name>
    </location>
    <location id="UC3_Pick_a_plot.at_2a1" x="5920" y="187">
      <name x="5936" y="153">at_2a1</name>
    </location>
    <location id="UC3_Pick_a_plot.at_1a" x="4253" y="374">
      <name x="4269" y="340">at_1a</name>
    </location>
    <location id="UC3_Pick_a_plot.at_1a1" x="5920" y="374">
      <name x="5936" y="340">at_1a1</name>
    </location>
    <location id="UC3_Pick_a_plot.from_at_1" x="2901" y="0">
      <name x="2917" y="-34">from_at_1</name>
      <committed/>
    </location>
    <init ref="UC3_Pick_a_plot.idle"/>
    <transition>
      <source ref="UC3_Pick_a_plot.idle"/>
      <target ref="UC3_Pick_a_plot.begun"/>
      <label kind="guard" x="68" y="17">UC3_step == UC3_begun</label>
      <label kind="synchronisation" x="68" y="34">settle?</label>
      <nail x="60" y="55"/>
      <nail x="404" y="55"/>
    </transition>
    <transition>
      <source ref="UC3_Pick_a_plot.begun"/>
      <target ref="UC3_Pick_a_plot.at_1"/>
      <label kind="guard" x="608" y="17">running()</label>
      <label kind="synchronisation" x="608" y="34">hurry!</label>
      <label kind="assignment" x="608" y="51">fired_UC3_1 = true,
UC3_step = UC3_at_1</label>
      <label kind="comments" x="608" y="85">UC3/1: The portal shows a map of the free plots.</label>
      <nail x="600" y="106"/>
      <nail x="2232" y="106"/>
    </transition>
    <transition>
      <source ref="UC3_Pick_a_plot.at_1"/>
      <target ref="UC3_Pick_a_plot.from_at_1"/>
      <label kind="guard" x="2436" y="17">running()</label>
      <label kind="synchronisation" x="2436" y="34">hurry!</label>
      <label kind="assignment" x="2436" y="51">busy = true</label>
      <nail x="2428" y="72"/>
      <nail x="2765" y="72"/>
    </transition>
    <transition>
      <source ref="UC3_Pick_a_plot.from_at_1"/>
      <target ref="UC3_Pick_a_plot.at_2"/>
      <label kind="assignment" x="2969" y="17">fired_UC3_2 = true,
UC3_step = UC3_at_2,
busy = false</label>
      <label kind="comments" x="2969" y="68">UC3/2: The gardener points at one.</label>
      <nail x="2961" y="89"/>
      <nail x="4117" y="89"/>
    </transition>
    <transition>
      <source ref="UC3_Pick_a_plot.from_at_1"/>
      <target ref="UC3_Pick_a_plot.at_2a"/>
      <label kind="assignment" x="2969" y="102">fired_UC3_2a = true,
UC3_step = UC3_at_2a,
busy = false</label>
      <label kind="comments" x="2969" y="153">UC3/2a: The gardener prefers a list.</label>
      <nail x="2961" y="174"/>
      <nail x="4117" y="174"/>
    </transition>
    <transition>
      <source ref="UC3_Pick_a_plot.from_at_1"/>
      <target ref="UC3_Pick_a_plot.at_1a"/>
      <label kind="assignment" x="2969" y="187">fired_UC3_1a = true,
flag_full = true,
UC3_step = UC3_at_1a,
busy = false</label>
      <label kind="comments" x="2969" y="255">UC3/1a: No plot is free. #trace:full</label>
      <nail x="2961" y="276"/>
      <nail x="4117" y="276"/>
    </transition>
    <transition>
      <source ref="UC3_Pick_a_plot.at_2"/>
      <target ref="UC3_Pick_a_plot.at_3"/>
      <label kind="guard" x="4321" y="17">running()</label>
      <label kind="synchronisation" x="4321" y="34">hurry!</label>
      <label kind="assignment" x="4321" y="51">fired_UC3_3 = true,
UC3_step = UC3_at_3</label>
      <label kind="comments" x="4321" y="85">UC3/3: The portal holds the plot. #create:plot</label>
      <nail x="4313" y="106"/>
      <nail x="5784" y="106"/>
    </transition>
    <transition>
      <source ref="UC3_Pick_a_plot.at_3"/>
      <target ref="UC3_Pick_a_plot.idle"/>
      <label kind="guard" x="5988" y="17">running()</label>
      <label kind="synchronisation" x="5988" y="34">hurry!</label>
      <label kind="assignment" x="5988" y="51">plot_created = true,
UC3_step = UC3_idle</label>
      <label kind="comments" x="5988" y="85">UC3: ends</label>
      <nail x="5980" y="106"/>
      <nail x="7297" y="106"/>
    </transition>
    <transition>
      <source ref="UC3_Pick_a_plot.at_2a"/>
      <target ref="UC3_Pick_a_plot.at_2a1"/>
      <label kind="guard" x="4321" y="204">running()</label>
      <label kind="synchronisation" x="4321" y="221">hurry!</label>
      <label kind="assignment" x="4321" y="238">fired_UC3_2a1 = true,
UC3_step = UC3_at_2a1</label>
      <label kind="comments" x="4321" y="272">UC3/2a1: The gardener picks a plot by its number.</label>
      <nail x="4313" y="293"/>
      <nail x="5784" y="293"/>
    </transition>
    <transition>
      <source ref="UC3_Pick_a_plot.at_2a1"/>
      <target ref="UC3_Pick_a_plot.at_3"/>
      <label kind="guard" x="5988" y="204">running()</label>
      <label kind="synchronisation" x="5988" y="221">hurry!</label>
      <label kind="assignment" x="5988" y="238">fired_UC3_3 = true,
UC3_step = UC3_at_3</label>
      <label kind="comments" x="5988" y="272">UC3/3: The portal holds the plot. #create:plot</label>
      <nail x="5980" y="293"/>
      <nail x="7297" y="293"/>
    </transition>
    <transition>
      <source ref="UC3_Pick_a_plot.at_1a"/>
      <target ref="UC3_Pick_a_plot.at_1a1"/>
      <label kind="guard" x="4321" y="391">running()</label>
      <label kind="synchronisation" x="4321" y="408">hurry!</label>
      <label kind="assignment" x="4321" y="425">fired_UC3_1a1 = true,
UC3_step = UC3_at_1a1</label>
      <label kind="comments" x="4321" y="459">UC3/1a1: Use-case aborts.</label>
      <nail x="4313" y="480"/>
      <nail x="5784" y="480"/>
    </transition>
    <transition>
      <source ref="UC3_Pick_a_plot.at_1a1"/>
      <target ref="UC3_Pick_a_plot.idle"/>
      <label kind="guard" x="5988" y="391">running()</label>
      <label kind="synchronisation" x="5988" y="408">hurry!</label>
      <label kind="assignment" x="5988" y="425">UC3_step = UC3_idle</label>
      <label kind="comments" x="5988" y="442">UC3: aborts</label>
      <nail x="5980" y="463"/>
      <nail x="7297" y="463"/>
    </transition>
  </template>
  <template>
    <name>UC4_Read_the_newsletter</name>
    <location id="UC4_Read_the_newsletter.idle" x="0" y="0">
      <name x="16" y="-34">idle</name>
    </location>
    <location id="UC4_Read_the_newsletter.begun" x="540" y="0">
      <name x="556" y="-34">begun</name>
    </location>
    <location id="UC4_Read_the_newsletter.at_1" x="2221" y="0">
      <name x="2237" y="-34">at_1</name>
    </location>
    <location id="UC4_Read_the_newsletter.at_2" x="3566" y="0">
      <name x="3582" y="-34">at_2</name>
    </location>
    <location id="UC4_Read_the_newsletter.at_3" x="4918" y="0">
      <name x="4934" y="-34">at_3</name>
    </location>
    <init ref="UC4_Read_the_newsletter.idle"/>
    <transition>
      <source ref="UC4_Read_the_newsletter.idle"/>
      <target ref="UC4_Read_the_newsletter.begun"/>
      <label kind="guard" x="68" y="17">UC4_step == UC4_begun</label>
      <label kind="synchronisation" x="68" y="34">settle?</label>
      <nail x="60" y="55"/>
      <nail x="404" y="55"/>
    </transition>
    <transition>
      <source ref="UC4_Read_the_newsletter.begun"/>
      <target ref="UC4_Read_the_newsletter.at_1"/>
      <label kind="guard" x="608" y="17">running()</label>
      <label kind="synchronisation" x="608" y="34">hurry!</label>
      <label kind="assignment" x="608" y="51">fired_UC4_1 = true,
UC4_step = UC4_at_1</label>
      <label kind="comments" x="608" y="85">UC4/1: The gardener signs in. #use:account #open:session</label>
      <nail x="600" y="106"/>
      <nail x="2085" y="106"/>
    </transition>
    <transition>
      <source ref="UC4_Read_the_newsletter.at_1"/>
      <target ref="UC4_Read_the_newsletter.at_2"/>
      <label kind="guard" x="2289" y="17">running()</label>
      <label kind="synchronisation" x="2289" y="34">hurry!</label>
      <label kind="assignment" x="2289" y="51">session_is_open = true,
fired_UC4_2 = true,
UC4_step = UC4_at_2</label>
      <label kind="comments" x="2289" y="102">UC4/2: The portal shows the latest issue.</label>
      <nail x="2281" y="123"/>
      <nail x="3430" y="123"/>
    </transition>
    <transition>
      <source ref="UC4_Read_the_newsletter.at_2"/>
      <target ref="UC4_Read_the_newsletter.at_3"/>
      <label kind="guard" x="3634" y="17">running()</label>
      <label kind="synchronisation" x="3634" y="34">hurry!</label>
      <label kind="assignment" x="3634" y="51">fired_UC4_3 = true,
UC4_step = UC4_at_3</label>
      <label kind="comments" x="3634" y="85">UC4/3: The gardener signs out. #close:session</label>
      <nail x="3626" y="106"/>
      <nail x="4782" y="106"/>
    </transition>
    <transition>
      <source ref="UC4_Read_the_newsletter.at_3"/>
      <target ref="UC4_Read_the_newsletter.idle"/>
      <label kind="guard" x="4986" y="17">running()</label>
      <label kind="synchronisation" x="4986" y="34">hurry!</label>
      <label kind="assignment" x="4986" y="51">session_is_open = false,
UC4_step = UC4_idle,
UC4_done = true,
current_use_case = taken_none</label>
      <label kind="comments" x="4986" y="119">UC4: ends</label>
      <nail x="4978" y="140"/>
      <nail x="5322" y="140"/>
    </transition>
  </template>
  <template>
    <name>Runtime</name>
    <location id="Runtime.Ready" x="0" y="0">
      <name x="16" y="-34">Ready</name>
    </location>
    <location id="Runtime.from_Ready" x="2465" y="0">
      <name x="2481" y="-34">from_Ready</name>
      <committed/>
    </location>
    <init ref="Runtime.Ready"/>
    <transition>
      <source ref="Runtime.Ready"/>
      <target ref="Runtime.from_Ready"/>
      <label kind="guard" x="68" y="17">run_phase == phase_starting</label>
      <label kind="synchronisation" x="68" y="34">hurry!</label>
      <label kind="assignment" x="68" y="51">run_phase = phase_running,
busy = true</label>
      <label kind="comments" x="68" y="85">The run picks a slice: use cases that the checks need to see together.</label>
      <nail x="60" y="106"/>
      <nail x="2329" y="106"/>
    </transition>
    <transition>
      <source ref="Runtime.from_Ready"/>
      <target ref="Runtime.Ready"/>
      <label kind="select" x="2533" y="17">picked : int[0, 1]</label>
      <label kind="assignment" x="2533" y="34">run_slice = picked,
busy = false</label>
      <nail x="2525" y="72"/>
      <nail x="2890" y="72"/>
    </transition>
    <transition>
      <source ref="Runtime.Ready"/>
      <target ref="Runtime.Ready"/>
      <label kind="guard" x="68" y="119">running() &amp;&amp;
current_use_case == taken_none &amp;&amp;
!UC1_done</label>
      <label kind="synchronisation" x="68" y="170">offer!</label>
      <label kind="assignment" x="68" y="187">UC1_step = UC1_begun,
current_use_case = taken_UC1</label>
      <label kind="comments" x="68" y="221">UC1: begins: Sign up</label>
      <nail x="-34" y="242"/>
      <nail x="2329" y="242"/>
      <nail x="60" y="242"/>
    </transition>
    <transition>
      <source ref="Runtime.Ready"/>
      <target ref="Runtime.Ready"/>
      <label kind="guard" x="68" y="255">running() &amp;&amp;
current_use_case == taken_none &amp;&amp;
run_slice == 0 &amp;&amp;
!UC2_done &amp;&amp;
UC1_done</label>
      <label kind="synchronisation" x="68" y="340">offer!</label>
      <label kind="assignment" x="68" y="357">UC2_step = UC2_begun,
current_use_case = taken_UC2</label>
      <label kind="comments" x="68" y="391">UC2: begins: Book a plot</label>
      <nail x="-34" y="412"/>
      <nail x="2329" y="412"/>
      <nail x="60" y="412"/>
    </transition>
    <transition>
      <source ref="Runtime.Ready"/>
      <target ref="Runtime.Ready"/>
      <label kind="guard" x="68" y="425">running() &amp;&amp;
current_use_case == taken_none &amp;&amp;
run_slice == 1 &amp;&amp;
!UC4_done &amp;&amp;
UC1_done</label>
      <label kind="synchronisation" x="68" y="510">offer!</label>
      <label kind="assignment" x="68" y="527">UC4_step = UC4_begun,
current_use_case = taken_UC4</label>
      <label kind="comments" x="68" y="561">UC4: begins: Read the newsletter</label>
      <nail x="-34" y="582"/>
      <nail x="2329" y="582"/>
      <nail x="60" y="582"/>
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
      <label kind="guard" x="433" y="17">!busy</label>
      <label kind="synchronisation" x="433" y="34">settle!</label>
      <label kind="assignment" x="433" y="51">clear_fired()</label>
      <nail x="425" y="72"/>
      <nail x="601" y="72"/>
    </transition>
  </template>
  <system>system UC1_Sign_up, UC2_Book_a_plot, UC3_Pick_a_plot, UC4_Read_the_newsletter, Runtime, Watcher;</system>
  <queries>
    <query>
      <formula>A[] !(!busy &amp;&amp; run_phase == phase_failed)</formula>
      <comment>within-bounds</comment>
    </query>
    <query>
      <formula>A[] !(!busy &amp;&amp; false)</formula>
      <comment>deadlock-free</comment>
    </query>
    <query>
      <formula>E&lt;&gt; fired_UC1_1</formula>
      <comment>all-reachable</comment>
    </query>
    <query>
      <formula>E&lt;&gt; fired_UC1_2</formula>
      <comment>all-reachable</comment>
    </query>
    <query>
      <formula>E&lt;&gt; fired_UC1_1a</formula>
      <comment>all-reachable</comment>
    </query>
    <query>
      <formula>E&lt;&gt; fired_UC1_1a1</formula>
      <comment>all-reachable</comment>
    </query>
    <query>
      <formula>E&lt;&gt; fired_UC1_1a2</formula>
      <comment>all-reachable</comment>
    </query>
    <query>
      <formula>E&lt;&gt; fired_UC2_1</formula>
      <comment>all-reachable</comment>
    </query>
    <query>
      <formula>E&lt;&gt; fired_UC2_2</formula>
      <comment>all-reachable</comment>
    </query>
    <query>
      <formula>E&lt;&gt; fired_UC2_3</formula>
      <comment>all-reachable</comment>
    </query>
    <query>
      <formula>E&lt;&gt; fired_UC2_4</formula>
      <comment>all-reachable</comment>
    </query>
    <query>
      <formula>E&lt;&gt; fired_UC2_2a</formula>
      <comment>all-reachable</comment>
    </query>
    <query>
      <formula>E&lt;&gt; fired_UC2_2a1</formula>
      <comment>all-reachable</comment>
    </query>
    <query>
      <formula>E&lt;&gt; fired_UC2_2a2</formula>
      <comment>all-reachable</comment>
    </query>
    <query>
      <formula>E&lt;&gt; fired_UC3_1</formula>
      <comment>all-reachable</comment>
    </query>
    <query>
      <formula>E&lt;&gt; fired_UC3_2</formula>
      <comment>all-reachable</comment>
    </query>
    <query>
      <formula>E&lt;&gt; fired_UC3_3</formula>
      <comment>all-reachable</comment>
    </query>
    <query>
      <formula>E&lt;&gt; fired_UC3_2a</formula>
      <comment>all-reachable</comment>
    </query>
    <query>
      <formula>E&lt;&gt; fired_UC3_2a1</formula>
      <comment>all-reachable</comment>
    </query>
    <query>
      <formula>E&lt;&gt; fired_UC3_1a</formula>
      <comment>all-reachable</comment>
    </query>
    <query>
      <formula>E&lt;&gt; fired_UC3_1a1</formula>
      <comment>all-reachable</comment>
    </query>
    <query>
      <formula>E&lt;&gt; fired_UC4_1</formula>
      <comment>all-reachable</comment>
    </query>
    <query>
      <formula>E&lt;&gt; fired_UC4_2</formula>
      <comment>all-reachable</comment>
    </query>
    <query>
      <formula>E&lt;&gt; fired_UC4_3</formula>
      <comment>all-reachable</comment>
    </query>
    <query>
      <formula>A[] !(!busy &amp;&amp; running() &amp;&amp; (UC2_step == UC2_at_1 || UC4_step == UC4_at_1) &amp;&amp; !account_created)</formula>
      <comment>created-before-use:account</comment>
    </query>
    <query>
      <formula>A[] !(!busy &amp;&amp; running() &amp;&amp; UC1_step == UC1_at_2 &amp;&amp; account_created)</formula>
      <comment>created-once:account</comment>
    </query>
    <query>
      <formula>E&lt;&gt; (!busy &amp;&amp; running() &amp;&amp; (UC2_step == UC2_at_1 || UC4_step == UC4_at_1) &amp;&amp; account_created)</formula>
      <comment>used-after-create:account</comment>
    </query>
    <query>
      <formula>A[] !(!busy &amp;&amp; running() &amp;&amp; (UC2_step == UC2_at_4 || UC2_step == UC2_at_2a1 || UC4_step == UC4_at_3) &amp;&amp; !session_is_open)</formula>
      <comment>opened-before-close:session</comment>
    </query>
    <query>
      <formula>A[] !(!busy &amp;&amp; running() &amp;&amp; (UC2_step == UC2_at_1 || UC4_step == UC4_at_1) &amp;&amp; session_is_open)</formula>
      <comment>not-reopened:session</comment>
    </query>
    <query>
      <formula>A[] !(!busy &amp;&amp; running() &amp;&amp; current_use_case == taken_none &amp;&amp; session_is_open)</formula>
      <comment>closed-after-open:session</comment>
    </query>
    <query>
      <formula>A[] !(!busy &amp;&amp; running() &amp;&amp; UC2_step == UC2_at_3 &amp;&amp; !plot_created)</formula>
      <comment>created-before-use:plot</comment>
    </query>
    <query>
      <formula>A[] !(!busy &amp;&amp; running() &amp;&amp; UC3_step == UC3_at_3 &amp;&amp; plot_created)</formula>
      <comment>created-once:plot</comment>
    </query>
    <query>
      <formula>E&lt;&gt; (!busy &amp;&amp; running() &amp;&amp; UC2_step == UC2_at_3 &amp;&amp; plot_created)</formula>
      <comment>used-after-create:plot</comment>
    </query>
  </queries>
</nta>
