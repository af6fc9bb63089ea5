<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE nta PUBLIC '-//Uppaal Team//DTD Flat System 1.1//EN' 'http://www.it.uu.se/research/group/darts/uppaal/flat-1_2.dtd'>
<nta>
  <declaration>/* 3-handled, translated by umlcheck. Change the model, not this file.
 * One unit of time here is 1 time unit in the model.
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
      <name x="16" y="-40">idle</name>
    </location>
    <location id="UC1_Sign_up.begun" x="0" y="136">
      <name x="16" y="96">begun</name>
    </location>
    <location id="UC1_Sign_up.at_1" x="0" y="323">
      <name x="16" y="283">at_1</name>
    </location>
    <location id="UC1_Sign_up.at_2" x="0" y="731">
      <name x="16" y="691">at_2</name>
    </location>
    <location id="UC1_Sign_up.at_1a" x="0" y="952">
      <name x="16" y="912">at_1a</name>
    </location>
    <location id="UC1_Sign_up.at_1a1" x="0" y="1139">
      <name x="16" y="1099">at_1a1</name>
    </location>
    <location id="UC1_Sign_up.at_1a2" x="0" y="1326">
      <name x="16" y="1286">at_1a2</name>
    </location>
    <location id="UC1_Sign_up.from_at_1" x="0" y="476">
      <name x="16" y="436">from_at_1</name>
      <committed/>
    </location>
    <init ref="UC1_Sign_up.idle"/>
    <transition>
      <source ref="UC1_Sign_up.idle"/>
      <target ref="UC1_Sign_up.begun"/>
      <label kind="guard" x="102" y="17">UC1_step == UC1_begun</label>
      <label kind="synchronisation" x="102" y="34">settle?</label>
      <nail x="94" y="25"/>
      <nail x="-51" y="25"/>
      <nail x="-51" y="136"/>
    </transition>
    <transition>
      <source ref="UC1_Sign_up.begun"/>
      <target ref="UC1_Sign_up.at_1"/>
      <label kind="guard" x="102" y="153">running()</label>
      <label kind="synchronisation" x="102" y="170">hurry!</label>
      <label kind="assignment" x="102" y="187">fired_UC1_1 = true,
UC1_step = UC1_at_1</label>
      <label kind="comments" x="102" y="221">UC1/1: The visitor enters a name and an e-mail address.</label>
      <nail x="94" y="161"/>
      <nail x="-68" y="161"/>
      <nail x="-68" y="323"/>
    </transition>
    <transition>
      <source ref="UC1_Sign_up.at_1"/>
      <target ref="UC1_Sign_up.from_at_1"/>
      <label kind="guard" x="102" y="340">running()</label>
      <label kind="synchronisation" x="102" y="357">hurry!</label>
      <label kind="assignment" x="102" y="374">busy = true</label>
      <nail x="94" y="348"/>
      <nail x="-85" y="348"/>
      <nail x="-85" y="476"/>
    </transition>
    <transition>
      <source ref="UC1_Sign_up.from_at_1"/>
      <target ref="UC1_Sign_up.at_2"/>
      <label kind="assignment" x="102" y="493">fired_UC1_2 = true,
UC1_step = UC1_at_2,
busy = false</label>
      <label kind="comments" x="102" y="544">UC1/2: The portal creates an account. #create:account</label>
      <nail x="94" y="501"/>
      <nail x="-102" y="501"/>
      <nail x="-102" y="731"/>
    </transition>
    <transition>
      <source ref="UC1_Sign_up.from_at_1"/>
      <target ref="UC1_Sign_up.at_1a"/>
      <label kind="assignment" x="102" y="578">fired_UC1_1a = true,
UC1_step = UC1_at_1a,
busy = false</label>
      <label kind="comments" x="102" y="629">UC1/1a: The address is malformed.</label>
      <nail x="94" y="586"/>
      <nail x="-119" y="586"/>
      <nail x="-119" y="952"/>
    </transition>
    <transition>
      <source ref="UC1_Sign_up.at_2"/>
      <target ref="UC1_Sign_up.idle"/>
      <label kind="guard" x="102" y="748">running()</label>
      <label kind="synchronisation" x="102" y="765">hurry!</label>
      <label kind="assignment" x="102" y="782">account_created = true,
UC1_step = UC1_idle,
UC1_done = true,
current_use_case = taken_none</label>
      <label kind="comments" x="102" y="850">UC1: ends</label>
      <nail x="94" y="756"/>
      <nail x="-34" y="756"/>
      <nail x="-34" y="0"/>
    </transition>
    <transition>
      <source ref="UC1_Sign_up.at_1a"/>
      <target ref="UC1_Sign_up.at_1a1"/>
      <label kind="guard" x="102" y="969">running()</label>
      <label kind="synchronisation" x="102" y="986">hurry!</label>
      <label kind="assignment" x="102" y="1003">fired_UC1_1a1 = true,
UC1_step = UC1_at_1a1</label>
      <label kind="comments" x="102" y="1037">UC1/1a1: The portal points out the mistake.</label>
      <nail x="94" y="977"/>
      <nail x="-136" y="977"/>
      <nail x="-136" y="1139"/>
    </transition>
    <transition>
      <source ref="UC1_Sign_up.at_1a1"/>
      <target ref="UC1_Sign_up.at_1a2"/>
      <label kind="guard" x="102" y="1156">running()</label>
      <label kind="synchronisation" x="102" y="1173">hurry!</label>
      <label kind="assignment" x="102" y="1190">fired_UC1_1a2 = true,
UC1_step = UC1_at_1a2</label>
      <label kind="comments" x="102" y="1224">UC1/1a2: Use case resumes at step 1.</label>
      <nail x="94" y="1164"/>
      <nail x="-153" y="1164"/>
      <nail x="-153" y="1326"/>
    </transition>
    <transition>
      <source ref="UC1_Sign_up.at_1a2"/>
      <target ref="UC1_Sign_up.at_1"/>
      <label kind="guard" x="102" y="1343">running()</label>
      <label kind="synchronisation" x="102" y="1360">hurry!</label>
      <label kind="assignment" x="102" y="1377">fired_UC1_1 = true,
UC1_step = UC1_at_1</label>
      <label kind="comments" x="102" y="1411">UC1/1: The visitor enters a name and an e-mail address.</label>
      <nail x="94" y="1351"/>
      <nail x="-68" y="1351"/>
      <nail x="-68" y="323"/>
    </transition>
  </template>
  <template>
    <name>UC2_Book_a_plot</name>
    <location id="UC2_Book_a_plot.idle" x="0" y="0">
      <name x="16" y="-40">idle</name>
    </location>
    <location id="UC2_Book_a_plot.begun" x="0" y="136">
      <name x="16" y="96">begun</name>
    </location>
    <location id="UC2_Book_a_plot.at_1" x="0" y="323">
      <name x="16" y="283">at_1</name>
    </location>
    <location id="UC2_Book_a_plot.at_2" x="0" y="527">
      <name x="16" y="487">at_2</name>
    </location>
    <location id="UC2_Book_a_plot.n2_includes_UC3" x="0" y="714">
      <name x="16" y="674">n2_includes_UC3</name>
    </location>
    <location id="UC2_Book_a_plot.at_3" x="0" y="1173">
      <name x="16" y="1133">at_3</name>
    </location>
    <location id="UC2_Book_a_plot.at_4" x="0" y="1360">
      <name x="16" y="1320">at_4</name>
    </location>
    <location id="UC2_Book_a_plot.at_2a" x="0" y="1581">
      <name x="16" y="1541">at_2a</name>
    </location>
    <location id="UC2_Book_a_plot.at_2a1" x="0" y="1768">
      <name x="16" y="1728">at_2a1</name>
    </location>
    <location id="UC2_Book_a_plot.at_2a2" x="0" y="1972">
      <name x="16" y="1932">at_2a2</name>
    </location>
    <location id="UC2_Book_a_plot.from_2_includes_UC3" x="0" y="884">
      <name x="16" y="844">from_2_includes_UC3</name>
      <committed/>
    </location>
    <init ref="UC2_Book_a_plot.idle"/>
    <transition>
      <source ref="UC2_Book_a_plot.idle"/>
      <target ref="UC2_Book_a_plot.begun"/>
      <label kind="guard" x="102" y="17">UC2_step == UC2_begun</label>
      <label kind="synchronisation" x="102" y="34">settle?</label>
      <nail x="94" y="25"/>
      <nail x="-51" y="25"/>
      <nail x="-51" y="136"/>
    </transition>
    <transition>
      <source ref="UC2_Book_a_plot.begun"/>
      <target ref="UC2_Book_a_plot.at_1"/>
      <label kind="guard" x="102" y="153">running()</label>
      <label kind="synchronisation" x="102" y="170">hurry!</label>
      <label kind="assignment" x="102" y="187">fired_UC2_1 = true,
UC2_step = UC2_at_1</label>
      <label kind="comments" x="102" y="221">UC2/1: The gardener signs in. #use:account #open:session</label>
      <nail x="94" y="161"/>
      <nail x="-68" y="161"/>
      <nail x="-68" y="323"/>
    </transition>
    <transition>
      <source ref="UC2_Book_a_plot.at_1"/>
      <target ref="UC2_Book_a_plot.at_2"/>
      <label kind="guard" x="102" y="340">running()</label>
      <label kind="synchronisation" x="102" y="357">hurry!</label>
      <label kind="assignment" x="102" y="374">session_is_open = true,
fired_UC2_2 = true,
UC2_step = UC2_at_2</label>
      <label kind="comments" x="102" y="425">UC2/2: Include use-case "Pick a plot".</label>
      <nail x="94" y="348"/>
      <nail x="-85" y="348"/>
      <nail x="-85" y="527"/>
    </transition>
    <transition>
      <source ref="UC2_Book_a_plot.at_2"/>
      <target ref="UC2_Book_a_plot.n2_includes_UC3"/>
      <label kind="guard" x="102" y="544">running()</label>
      <label kind="synchronisation" x="102" y="561">hurry!</label>
      <label kind="assignment" x="102" y="578">UC3_step = UC3_begun,
UC2_step = UC2_2_includes_UC3</label>
      <label kind="comments" x="102" y="612">UC3: is included: Pick a plot</label>
      <nail x="94" y="552"/>
      <nail x="-102" y="552"/>
      <nail x="-102" y="714"/>
    </transition>
    <transition>
      <source ref="UC2_Book_a_plot.n2_includes_UC3"/>
      <target ref="UC2_Book_a_plot.from_2_includes_UC3"/>
      <label kind="guard" x="102" y="731">running() &amp;&amp;
UC3_step == UC3_idle</label>
      <label kind="synchronisation" x="102" y="765">hurry!</label>
      <label kind="assignment" x="102" y="782">busy = true</label>
      <nail x="94" y="739"/>
      <nail x="-119" y="739"/>
      <nail x="-119" y="884"/>
    </transition>
    <transition>
      <source ref="UC2_Book_a_plot.from_2_includes_UC3"/>
      <target ref="UC2_Book_a_plot.at_3"/>
      <label kind="guard" x="102" y="901">!flag_full</label>
      <label kind="assignment" x="102" y="918">fired_UC2_3 = true,
UC2_step = UC2_at_3,
busy = false</label>
      <label kind="comments" x="102" y="969">UC2/3: The portal books the plot. #use:plot</label>
      <nail x="94" y="909"/>
      <nail x="-136" y="909"/>
      <nail x="-136" y="1173"/>
    </transition>
    <transition>
      <source ref="UC2_Book_a_plot.from_2_includes_UC3"/>
      <target ref="UC2_Book_a_plot.at_2a"/>
      <label kind="guard" x="102" y="1003">flag_full</label>
      <label kind="assignment" x="102" y="1020">fired_UC2_2a = true,
UC2_step = UC2_at_2a,
busy = false</label>
      <label kind="comments" x="102" y="1071">UC2/2a: No plot was picked. #on:full</label>
      <nail x="94" y="1011"/>
      <nail x="-170" y="1011"/>
      <nail x="-170" y="1581"/>
    </transition>
    <transition>
      <source ref="UC2_Book_a_plot.at_3"/>
      <target ref="UC2_Book_a_plot.at_4"/>
      <label kind="guard" x="102" y="1190">running()</label>
      <label kind="synchronisation" x="102" y="1207">hurry!</label>
      <label kind="assignment" x="102" y="1224">fired_UC2_4 = true,
UC2_step = UC2_at_4</label>
      <label kind="comments" x="102" y="1258">UC2/4: The gardener signs out. #close:session</label>
      <nail x="94" y="1198"/>
      <nail x="-153" y="1198"/>
      <nail x="-153" y="1360"/>
    </transition>
    <transition>
      <source ref="UC2_Book_a_plot.at_4"/>
      <target ref="UC2_Book_a_plot.idle"/>
      <label kind="guard" x="102" y="1377">running()</label>
      <label kind="synchronisation" x="102" y="1394">hurry!</label>
      <label kind="assignment" x="102" y="1411">session_is_open = false,
UC2_step = UC2_idle,
UC2_done = true,
current_use_case = taken_none</label>
      <label kind="comments" x="102" y="1479">UC2: ends</label>
      <nail x="94" y="1385"/>
      <nail x="-34" y="1385"/>
      <nail x="-34" y="0"/>
    </transition>
    <transition>
      <source ref="UC2_Book_a_plot.at_2a"/>
      <target ref="UC2_Book_a_plot.at_2a1"/>
      <label kind="guard" x="102" y="1598">running()</label>
      <label kind="synchronisation" x="102" y="1615">hurry!</label>
      <label kind="assignment" x="102" y="1632">fired_UC2_2a1 = true,
UC2_step = UC2_at_2a1</label>
      <label kind="comments" x="102" y="1666">UC2/2a1: The portal signs the gardener out. #close:session</label>
      <nail x="94" y="1606"/>
      <nail x="-187" y="1606"/>
      <nail x="-187" y="1768"/>
    </transition>
    <transition>
      <source ref="UC2_Book_a_plot.at_2a1"/>
      <target ref="UC2_Book_a_plot.at_2a2"/>
      <label kind="guard" x="102" y="1785">running()</label>
      <label kind="synchronisation" x="102" y="1802">hurry!</label>
      <label kind="assignment" x="102" y="1819">session_is_open = false,
fired_UC2_2a2 = true,
UC2_step = UC2_at_2a2</label>
      <label kind="comments" x="102" y="1870">UC2/2a2: Use-case aborts.</label>
      <nail x="94" y="1793"/>
      <nail x="-204" y="1793"/>
      <nail x="-204" y="1972"/>
    </transition>
    <transition>
      <source ref="UC2_Book_a_plot.at_2a2"/>
      <target ref="UC2_Book_a_plot.idle"/>
      <label kind="guard" x="102" y="1989">running()</label>
      <label kind="synchronisation" x="102" y="2006">hurry!</label>
      <label kind="assignment" x="102" y="2023">UC2_step = UC2_idle,
UC2_done = true,
current_use_case = taken_none</label>
      <label kind="comments" x="102" y="2074">UC2: aborts</label>
      <nail x="94" y="1997"/>
      <nail x="-34" y="1997"/>
      <nail x="-34" y="0"/>
    </transition>
  </template>
  <template>
    <name>UC3_Pick_a_plot</name>
    <location id="UC3_Pick_a_plot.idle" x="0" y="0">
      <name x="16" y="-40">idle</name>
    </location>
    <location id="UC3_Pick_a_plot.begun" x="0" y="136">
      <name x="16" y="96">begun</name>
    </location>
    <location id="UC3_Pick_a_plot.at_1" x="0" y="323">
      <name x="16" y="283">at_1</name>
    </location>
    <location id="UC3_Pick_a_plot.at_2" x="0" y="833">
      <name x="16" y="793">at_2</name>
    </location>
    <location id="UC3_Pick_a_plot.at_3" x="0" y="1020">
      <name x="16" y="980">at_3</name>
    </location>
    <location id="UC3_Pick_a_plot.at_2a" x="0" y="1207">
      <name x="16" y="1167">at_2a</name>
    </location>
    <location id="UC3_Pick_a_plot.at_2a1" x="0" y="1394">
      <name x="16" y="1354">at_2a1</name>
    </location>
    <location id="UC3_Pick_a_plot.at_1a" x="0" y="1581">
      <name x="16" y="1541">at_1a</name>
    </location>
    <location id="UC3_Pick_a_plot.at_1a1" x="0" y="1768">
      <name x="16" y="1728">at_1a1</name>
    </location>
    <location id="UC3_Pick_a_plot.from_at_1" x="0" y="476">
      <name x="16" y="436">from_at_1</name>
      <committed/>
    </location>
    <init ref="UC3_Pick_a_plot.idle"/>
    <transition>
      <source ref="UC3_Pick_a_plot.idle"/>
      <target ref="UC3_Pick_a_plot.begun"/>
      <label kind="guard" x="102" y="17">UC3_step == UC3_begun</label>
      <label kind="synchronisation" x="102" y="34">settle?</label>
      <nail x="94" y="25"/>
      <nail x="-51" y="25"/>
      <nail x="-51" y="136"/>
    </transition>
    <transition>
      <source ref="UC3_Pick_a_plot.begun"/>
      <target ref="UC3_Pick_a_plot.at_1"/>
      <label kind="guard" x="102" y="153">running()</label>
      <label kind="synchronisation" x="102" y="170">hurry!</label>
      <label kind="assignment" x="102" y="187">fired_UC3_1 = true,
UC3_step = UC3_at_1</label>
      <label kind="comments" x="102" y="221">UC3/1: The portal shows a map of the free plots.</label>
      <nail x="94" y="161"/>
      <nail x="-68" y="161"/>
      <nail x="-68" y="323"/>
    </transition>
    <transition>
      <source ref="UC3_Pick_a_plot.at_1"/>
      <target ref="UC3_Pick_a_plot.from_at_1"/>
      <label kind="guard" x="102" y="340">running()</label>
      <label kind="synchronisation" x="102" y="357">hurry!</label>
      <label kind="assignment" x="102" y="374">busy = true</label>
      <nail x="94" y="348"/>
      <nail x="-85" y="348"/>
      <nail x="-85" y="476"/>
    </transition>
    <transition>
      <source ref="UC3_Pick_a_plot.from_at_1"/>
      <target ref="UC3_Pick_a_plot.at_2"/>
      <label kind="assignment" x="102" y="493">fired_UC3_2 = true,
UC3_step = UC3_at_2,
busy = false</label>
      <label kind="comments" x="102" y="544">UC3/2: The gardener points at one.</label>
      <nail x="94" y="501"/>
      <nail x="-102" y="501"/>
      <nail x="-102" y="833"/>
    </transition>
    <transition>
      <source ref="UC3_Pick_a_plot.from_at_1"/>
      <target ref="UC3_Pick_a_plot.at_2a"/>
      <label kind="assignment" x="102" y="578">fired_UC3_2a = true,
UC3_step = UC3_at_2a,
busy = false</label>
      <label kind="comments" x="102" y="629">UC3/2a: The gardener prefers a list.</label>
      <nail x="94" y="586"/>
      <nail x="-136" y="586"/>
      <nail x="-136" y="1207"/>
    </transition>
    <transition>
      <source ref="UC3_Pick_a_plot.from_at_1"/>
      <target ref="UC3_Pick_a_plot.at_1a"/>
      <label kind="assignment" x="102" y="663">fired_UC3_1a = true,
flag_full = true,
UC3_step = UC3_at_1a,
busy = false</label>
      <label kind="comments" x="102" y="731">UC3/1a: No plot is free. #trace:full</label>
      <nail x="94" y="671"/>
      <nail x="-170" y="671"/>
      <nail x="-170" y="1581"/>
    </transition>
    <transition>
      <source ref="UC3_Pick_a_plot.at_2"/>
      <target ref="UC3_Pick_a_plot.at_3"/>
      <label kind="guard" x="102" y="850">running()</label>
      <label kind="synchronisation" x="102" y="867">hurry!</label>
      <label kind="assignment" x="102" y="884">fired_UC3_3 = true,
UC3_step = UC3_at_3</label>
      <label kind="comments" x="102" y="918">UC3/3: The portal holds the plot. #create:plot</label>
      <nail x="94" y="858"/>
      <nail x="-119" y="858"/>
      <nail x="-119" y="1020"/>
    </transition>
    <transition>
      <source ref="UC3_Pick_a_plot.at_3"/>
      <target ref="UC3_Pick_a_plot.idle"/>
      <label kind="guard" x="102" y="1037">running()</label>
      <label kind="synchronisation" x="102" y="1054">hurry!</label>
      <label kind="assignment" x="102" y="1071">plot_created = true,
UC3_step = UC3_idle</label>
      <label kind="comments" x="102" y="1105">UC3: ends</label>
      <nail x="94" y="1045"/>
      <nail x="-34" y="1045"/>
      <nail x="-34" y="0"/>
    </transition>
    <transition>
      <source ref="UC3_Pick_a_plot.at_2a"/>
      <target ref="UC3_Pick_a_plot.at_2a1"/>
      <label kind="guard" x="102" y="1224">running()</label>
      <label kind="synchronisation" x="102" y="1241">hurry!</label>
      <label kind="assignment" x="102" y="1258">fired_UC3_2a1 = true,
UC3_step = UC3_at_2a1</label>
      <label kind="comments" x="102" y="1292">UC3/2a1: The gardener picks a plot by its number.</label>
      <nail x="94" y="1232"/>
      <nail x="-153" y="1232"/>
      <nail x="-153" y="1394"/>
    </transition>
    <transition>
      <source ref="UC3_Pick_a_plot.at_2a1"/>
      <target ref="UC3_Pick_a_plot.at_3"/>
      <label kind="guard" x="102" y="1411">running()</label>
      <label kind="synchronisation" x="102" y="1428">hurry!</label>
      <label kind="assignment" x="102" y="1445">fired_UC3_3 = true,
UC3_step = UC3_at_3</label>
      <label kind="comments" x="102" y="1479">UC3/3: The portal holds the plot. #create:plot</label>
      <nail x="94" y="1419"/>
      <nail x="-119" y="1419"/>
      <nail x="-119" y="1020"/>
    </transition>
    <transition>
      <source ref="UC3_Pick_a_plot.at_1a"/>
      <target ref="UC3_Pick_a_plot.at_1a1"/>
      <label kind="guard" x="102" y="1598">running()</label>
      <label kind="synchronisation" x="102" y="1615">hurry!</label>
      <label kind="assignment" x="102" y="1632">fired_UC3_1a1 = true,
UC3_step = UC3_at_1a1</label>
      <label kind="comments" x="102" y="1666">UC3/1a1: Use-case aborts.</label>
      <nail x="94" y="1606"/>
      <nail x="-187" y="1606"/>
      <nail x="-187" y="1768"/>
    </transition>
    <transition>
      <source ref="UC3_Pick_a_plot.at_1a1"/>
      <target ref="UC3_Pick_a_plot.idle"/>
      <label kind="guard" x="102" y="1785">running()</label>
      <label kind="synchronisation" x="102" y="1802">hurry!</label>
      <label kind="assignment" x="102" y="1819">UC3_step = UC3_idle</label>
      <label kind="comments" x="102" y="1836">UC3: aborts</label>
      <nail x="94" y="1793"/>
      <nail x="-34" y="1793"/>
      <nail x="-34" y="0"/>
    </transition>
  </template>
  <template>
    <name>UC4_Read_the_newsletter</name>
    <location id="UC4_Read_the_newsletter.idle" x="0" y="0">
      <name x="16" y="-40">idle</name>
    </location>
    <location id="UC4_Read_the_newsletter.begun" x="0" y="136">
      <name x="16" y="96">begun</name>
    </location>
    <location id="UC4_Read_the_newsletter.at_1" x="0" y="323">
      <name x="16" y="283">at_1</name>
    </location>
    <location id="UC4_Read_the_newsletter.at_2" x="0" y="527">
      <name x="16" y="487">at_2</name>
    </location>
    <location id="UC4_Read_the_newsletter.at_3" x="0" y="714">
      <name x="16" y="674">at_3</name>
    </location>
    <init ref="UC4_Read_the_newsletter.idle"/>
    <transition>
      <source ref="UC4_Read_the_newsletter.idle"/>
      <target ref="UC4_Read_the_newsletter.begun"/>
      <label kind="guard" x="102" y="17">UC4_step == UC4_begun</label>
      <label kind="synchronisation" x="102" y="34">settle?</label>
      <nail x="94" y="25"/>
      <nail x="-51" y="25"/>
      <nail x="-51" y="136"/>
    </transition>
    <transition>
      <source ref="UC4_Read_the_newsletter.begun"/>
      <target ref="UC4_Read_the_newsletter.at_1"/>
      <label kind="guard" x="102" y="153">running()</label>
      <label kind="synchronisation" x="102" y="170">hurry!</label>
      <label kind="assignment" x="102" y="187">fired_UC4_1 = true,
UC4_step = UC4_at_1</label>
      <label kind="comments" x="102" y="221">UC4/1: The gardener signs in. #use:account #open:session</label>
      <nail x="94" y="161"/>
      <nail x="-68" y="161"/>
      <nail x="-68" y="323"/>
    </transition>
    <transition>
      <source ref="UC4_Read_the_newsletter.at_1"/>
      <target ref="UC4_Read_the_newsletter.at_2"/>
      <label kind="guard" x="102" y="340">running()</label>
      <label kind="synchronisation" x="102" y="357">hurry!</label>
      <label kind="assignment" x="102" y="374">session_is_open = true,
fired_UC4_2 = true,
UC4_step = UC4_at_2</label>
      <label kind="comments" x="102" y="425">UC4/2: The portal shows the latest issue.</label>
      <nail x="94" y="348"/>
      <nail x="-85" y="348"/>
      <nail x="-85" y="527"/>
    </transition>
    <transition>
      <source ref="UC4_Read_the_newsletter.at_2"/>
      <target ref="UC4_Read_the_newsletter.at_3"/>
      <label kind="guard" x="102" y="544">running()</label>
      <label kind="synchronisation" x="102" y="561">hurry!</label>
      <label kind="assignment" x="102" y="578">fired_UC4_3 = true,
UC4_step = UC4_at_3</label>
      <label kind="comments" x="102" y="612">UC4/3: The gardener signs out. #close:session</label>
      <nail x="94" y="552"/>
      <nail x="-102" y="552"/>
      <nail x="-102" y="714"/>
    </transition>
    <transition>
      <source ref="UC4_Read_the_newsletter.at_3"/>
      <target ref="UC4_Read_the_newsletter.idle"/>
      <label kind="guard" x="102" y="731">running()</label>
      <label kind="synchronisation" x="102" y="748">hurry!</label>
      <label kind="assignment" x="102" y="765">session_is_open = false,
UC4_step = UC4_idle,
UC4_done = true,
current_use_case = taken_none</label>
      <label kind="comments" x="102" y="833">UC4: ends</label>
      <nail x="94" y="739"/>
      <nail x="-34" y="739"/>
      <nail x="-34" y="0"/>
    </transition>
  </template>
  <template>
    <name>Runtime</name>
    <location id="Runtime.Ready" x="0" y="0">
      <name x="16" y="-40">Ready</name>
    </location>
    <location id="Runtime.from_Ready" x="0" y="663">
      <name x="16" y="623">from_Ready</name>
      <committed/>
    </location>
    <init ref="Runtime.Ready"/>
    <transition>
      <source ref="Runtime.Ready"/>
      <target ref="Runtime.from_Ready"/>
      <label kind="guard" x="102" y="17">run_phase == phase_starting</label>
      <label kind="synchronisation" x="102" y="34">hurry!</label>
      <label kind="assignment" x="102" y="51">run_phase = phase_running,
busy = true</label>
      <label kind="comments" x="102" y="85">The run picks a slice: use cases that the checks need to see together.</label>
      <nail x="94" y="25"/>
      <nail x="-51" y="25"/>
      <nail x="-51" y="663"/>
    </transition>
    <transition>
      <source ref="Runtime.from_Ready"/>
      <target ref="Runtime.Ready"/>
      <label kind="select" x="102" y="680">picked : int[0, 1]</label>
      <label kind="assignment" x="102" y="697">run_slice = picked,
busy = false</label>
      <nail x="94" y="688"/>
      <nail x="-34" y="688"/>
      <nail x="-34" y="0"/>
    </transition>
    <transition>
      <source ref="Runtime.Ready"/>
      <target ref="Runtime.Ready"/>
      <label kind="guard" x="102" y="119">running() &amp;&amp;
current_use_case == taken_none &amp;&amp;
!UC1_done</label>
      <label kind="synchronisation" x="102" y="170">offer!</label>
      <label kind="assignment" x="102" y="187">UC1_step = UC1_begun,
current_use_case = taken_UC1</label>
      <label kind="comments" x="102" y="221">UC1: begins: Sign up</label>
      <nail x="94" y="127"/>
      <nail x="51" y="144"/>
    </transition>
    <transition>
      <source ref="Runtime.Ready"/>
      <target ref="Runtime.Ready"/>
      <label kind="guard" x="102" y="255">running() &amp;&amp;
current_use_case == taken_none &amp;&amp;
run_slice == 0 &amp;&amp;
!UC2_done &amp;&amp;
UC1_done</label>
      <label kind="synchronisation" x="102" y="340">offer!</label>
      <label kind="assignment" x="102" y="357">UC2_step = UC2_begun,
current_use_case = taken_UC2</label>
      <label kind="comments" x="102" y="391">UC2: begins: Book a plot</label>
      <nail x="94" y="263"/>
      <nail x="51" y="280"/>
    </transition>
    <transition>
      <source ref="Runtime.Ready"/>
      <target ref="Runtime.Ready"/>
      <label kind="guard" x="102" y="425">running() &amp;&amp;
current_use_case == taken_none &amp;&amp;
run_slice == 1 &amp;&amp;
!UC4_done &amp;&amp;
UC1_done</label>
      <label kind="synchronisation" x="102" y="510">offer!</label>
      <label kind="assignment" x="102" y="527">UC4_step = UC4_begun,
current_use_case = taken_UC4</label>
      <label kind="comments" x="102" y="561">UC4: begins: Read the newsletter</label>
      <nail x="94" y="433"/>
      <nail x="51" y="450"/>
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
      <label kind="guard" x="102" y="170">!busy</label>
      <label kind="synchronisation" x="102" y="187">settle!</label>
      <label kind="assignment" x="102" y="204">clear_fired()</label>
      <nail x="94" y="178"/>
      <nail x="-34" y="178"/>
      <nail x="-34" y="0"/>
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
