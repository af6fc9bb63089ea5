<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE nta PUBLIC '-//Uppaal Team//DTD Flat System 1.1//EN' 'http://www.it.uu.se/research/group/darts/uppaal/flat-1_2.dtd'>
<nta>
  <declaration>/* atm, translated by umlcheck. Change the model, not this file.
 * One unit of time here is 1 time unit in the model.
 *
 * To check every property, each of which holds if its queries are satisfied:
 *   verifyta -t1 atm.uppaal.xml
 */

const int phase_starting = 0;
const int phase_running = 1;
const int phase_failed = 2;
const int User_before_InsertCard_1 = 0;
const int User_before_loop_f1 = 1;
const int User_before_EnterPIN_2 = 2;
const int User_before_alt_f2 = 3;
const int User_before_Failed_6 = 4;
const int User_before_Success_8 = 5;
const int User_before_opt_f3 = 6;
const int User_before_Withdraw_9 = 7;
const int User_before_loop_f4 = 8;
const int User_before_DispenseCash_11 = 9;
const int User_before_EndSession_12 = 10;
const int User_finished = 11;
const int ATM_before_InsertCard_1 = 0;
const int ATM_before_loop_f1 = 1;
const int ATM_before_EnterPIN_2 = 2;
const int ATM_before_Verify_3 = 3;
const int ATM_during_Verify_3 = 4;
const int ATM_before_Verdict_4 = 5;
const int ATM_before_Tries_5 = 6;
const int ATM_before_alt_f2 = 7;
const int ATM_before_Failed_6 = 8;
const int ATM_to_send_BlockCard_7 = 9;
const int ATM_before_Success_8 = 10;
const int ATM_before_opt_f3 = 11;
const int ATM_before_Withdraw_9 = 12;
const int ATM_to_send_Debit_10 = 13;
const int ATM_before_loop_f4 = 14;
const int ATM_before_DispenseCash_11 = 15;
const int ATM_before_EndSession_12 = 16;
const int ATM_finished = 17;
const int Bank_server_before_loop_f1 = 0;
const int Bank_server_before_Verify_3 = 1;
const int Bank_server_during_Verify_3 = 2;
const int Bank_server_before_Verdict_4 = 3;
const int Bank_server_before_alt_f2 = 4;
const int Bank_server_to_receive_BlockCard_7 = 5;
const int Bank_server_before_opt_f3 = 6;
const int Bank_server_to_receive_Debit_10 = 7;
const int Bank_server_finished = 8;

/* An edge with hurry! is taken before time passes; one with offer! may never be. */
urgent broadcast chan hurry;
broadcast chan offer;
/* Sent after each step, to keep timers and locations in step with the variables. */
broadcast chan settle;

/* One for each step that several processes take together. The sender's guard says that the others are ready. */
urgent broadcast chan InsertCard_1;
urgent broadcast chan loop_f1_operand_1;
urgent broadcast chan EnterPIN_2;
urgent broadcast chan Verify_3_starts;
urgent broadcast chan Verify_3;
urgent broadcast chan Verdict_4;
urgent broadcast chan loop_f1_ends;
urgent broadcast chan alt_f2_operand_1;
urgent broadcast chan Failed_6;
urgent broadcast chan alt_f2_operand_2;
urgent broadcast chan Success_8;
urgent broadcast chan opt_f3_operand_1;
urgent broadcast chan Withdraw_9;
urgent broadcast chan loop_f4_operand_1;
urgent broadcast chan DispenseCash_11;
urgent broadcast chan loop_f4_ends;
urgent broadcast chan opt_f3_is_skipped;
urgent broadcast chan EndSession_12;

/* A timer is -1 when off and 0 when due. A step starts it by setting its duration. */
const int ticking = 6;
typedef int[-1, ticking] countdown;

/* The system */
int[0, 2] run_phase = phase_starting;
bool valid = false;
int[0, 127] tries = 0;
countdown Verify_3_timer = -1;
int[0, 3] Verify_3_stage = 0;
bool BlockCard_7_under_way = false;
bool Debit_10_under_way = false;
int[0, 2] loop_f4_rounds = 0;
bool received_insertCard = false;
bool sent_insertCard = false;
bool received_failed = false;
bool received_success = false;
countdown time_enterPIN_verdict_4_timer = -1;
bool not_time_enterPIN_verdict_4 = false;

/* User */
int[0, 11] User_at = User_before_InsertCard_1;

/* ATM */
int[0, 17] ATM_at = ATM_before_InsertCard_1;

/* Bank server */
int[0, 8] Bank_server_at = Bank_server_before_loop_f1;

/* Each is true for a moment after its transition has fired. */
bool fired_InsertCard_1 = false;
bool fired_loop_f1_operand_1 = false;
bool fired_EnterPIN_2 = false;
bool fired_Verify_3 = false;
bool fired_Verdict_4 = false;
bool fired_Tries_5 = false;
bool fired_alt_f2_operand_1 = false;
bool fired_alt_f2_operand_2 = false;
bool fired_Failed_6 = false;
bool fired_BlockCard_7 = false;
bool fired_Success_8 = false;
bool fired_opt_f3_operand_1 = false;
bool fired_Withdraw_9 = false;
bool fired_Debit_10 = false;
bool fired_loop_f4_operand_1 = false;
bool fired_DispenseCash_11 = false;
bool fired_EndSession_12 = false;

void clear_fired() {
  fired_InsertCard_1 = false;
  fired_loop_f1_operand_1 = false;
  fired_EnterPIN_2 = false;
  fired_Verify_3 = false;
  fired_Verdict_4 = false;
  fired_Tries_5 = false;
  fired_alt_f2_operand_1 = false;
  fired_alt_f2_operand_2 = false;
  fired_Failed_6 = false;
  fired_BlockCard_7 = false;
  fired_Success_8 = false;
  fired_opt_f3_operand_1 = false;
  fired_Withdraw_9 = false;
  fired_Debit_10 = false;
  fired_loop_f4_operand_1 = false;
  fired_DispenseCash_11 = false;
  fired_EndSession_12 = false;
}

bool running() { return run_phase == phase_running; }
bool a_timer_can_move() { return (Verify_3_stage == 1 &amp;&amp; Verify_3_timer == 0) || (Verify_3_stage == 2 &amp;&amp; Verify_3_timer == 0); }
bool User_can_move() { return (User_at == User_before_InsertCard_1 &amp;&amp; ATM_at == ATM_before_InsertCard_1) || (User_at == User_before_loop_f1 &amp;&amp; ATM_at == ATM_before_loop_f1 &amp;&amp; Bank_server_at == Bank_server_before_loop_f1 &amp;&amp; !valid &amp;&amp; tries &lt; 3) || (User_at == User_before_EnterPIN_2 &amp;&amp; ATM_at == ATM_before_EnterPIN_2) || (User_at == User_before_loop_f1 &amp;&amp; ATM_at == ATM_before_loop_f1 &amp;&amp; Bank_server_at == Bank_server_before_loop_f1 &amp;&amp; (valid || tries &gt;= 3)) || (User_at == User_before_alt_f2 &amp;&amp; ATM_at == ATM_before_alt_f2 &amp;&amp; Bank_server_at == Bank_server_before_alt_f2 &amp;&amp; !valid) || (User_at == User_before_alt_f2 &amp;&amp; ATM_at == ATM_before_alt_f2 &amp;&amp; Bank_server_at == Bank_server_before_alt_f2 &amp;&amp; valid) || (User_at == User_before_opt_f3 &amp;&amp; ATM_at == ATM_before_opt_f3 &amp;&amp; Bank_server_at == Bank_server_before_opt_f3) || (User_at == User_before_Withdraw_9 &amp;&amp; ATM_at == ATM_before_Withdraw_9) || (User_at == User_before_loop_f4 &amp;&amp; ATM_at == ATM_before_loop_f4 &amp;&amp; (loop_f4_rounds &lt; 1 || loop_f4_rounds &lt; 2)) || (User_at == User_before_loop_f4 &amp;&amp; ATM_at == ATM_before_loop_f4 &amp;&amp; loop_f4_rounds &gt;= 1); }
bool ATM_can_move() { return (ATM_at == ATM_before_Verify_3 &amp;&amp; Bank_server_at == Bank_server_before_Verify_3) || (ATM_at == ATM_during_Verify_3 &amp;&amp; Bank_server_at == Bank_server_during_Verify_3 &amp;&amp; Verify_3_stage == 3) || ATM_at == ATM_before_Tries_5 || (ATM_at == ATM_before_Failed_6 &amp;&amp; User_at == User_before_Failed_6) || ATM_at == ATM_to_send_BlockCard_7 || (ATM_at == ATM_before_Success_8 &amp;&amp; User_at == User_before_Success_8) || ATM_at == ATM_to_send_Debit_10 || (ATM_at == ATM_before_DispenseCash_11 &amp;&amp; User_at == User_before_DispenseCash_11) || (ATM_at == ATM_before_EndSession_12 &amp;&amp; User_at == User_before_EndSession_12); }
bool Bank_server_can_move() { return (Bank_server_at == Bank_server_before_Verdict_4 &amp;&amp; ATM_at == ATM_before_Verdict_4) || (Bank_server_at == Bank_server_to_receive_BlockCard_7 &amp;&amp; BlockCard_7_under_way) || (Bank_server_at == Bank_server_to_receive_Debit_10 &amp;&amp; Debit_10_under_way); }
bool system_idle() { return !a_timer_can_move() &amp;&amp; !User_can_move() &amp;&amp; !ATM_can_move() &amp;&amp; !Bank_server_can_move(); }
bool system_deadlocked() { return system_idle() &amp;&amp; Verify_3_timer &lt;= 0 &amp;&amp; !(User_at == User_finished &amp;&amp; ATM_at == ATM_finished &amp;&amp; Bank_server_at == Bank_server_finished); }
</declaration>
  <template>
    <name>User</name>
    <declaration>void do_loop_f4_operand_1() {
  /* loop f4: enters the operand */
  fired_loop_f4_operand_1 = true;
  if (loop_f4_rounds &lt; 2) {
    loop_f4_rounds = loop_f4_rounds + 1;
  }
  User_at = User_before_DispenseCash_11;
  ATM_at = ATM_before_DispenseCash_11;
}</declaration>
    <location id="User.before_InsertCard_1" x="0" y="0">
      <name x="16" y="-40">before_InsertCard_1</name>
    </location>
    <location id="User.before_loop_f1" x="0" y="255">
      <name x="16" y="215">before_loop_f1</name>
    </location>
    <location id="User.before_EnterPIN_2" x="0" y="714">
      <name x="16" y="674">before_EnterPIN_2</name>
    </location>
    <location id="User.before_alt_f2" x="0" y="952">
      <name x="16" y="912">before_alt_f2</name>
    </location>
    <location id="User.before_Failed_6" x="0" y="1411">
      <name x="16" y="1371">before_Failed_6</name>
    </location>
    <location id="User.before_Success_8" x="0" y="1734">
      <name x="16" y="1694">before_Success_8</name>
    </location>
    <location id="User.before_opt_f3" x="0" y="1853">
      <name x="16" y="1813">before_opt_f3</name>
    </location>
    <location id="User.before_Withdraw_9" x="0" y="2261">
      <name x="16" y="2221">before_Withdraw_9</name>
    </location>
    <location id="User.before_loop_f4" x="0" y="2482">
      <name x="16" y="2442">before_loop_f4</name>
    </location>
    <location id="User.before_DispenseCash_11" x="0" y="2839">
      <name x="16" y="2799">before_DispenseCash_11</name>
    </location>
    <location id="User.before_EndSession_12" x="0" y="1530">
      <name x="16" y="1490">before_EndSession_12</name>
    </location>
    <location id="User.finished" x="0" y="1649">
      <name x="16" y="1609">finished</name>
    </location>
    <init ref="User.before_InsertCard_1"/>
    <transition>
      <source ref="User.before_Failed_6"/>
      <target ref="User.before_EndSession_12"/>
      <label kind="synchronisation" x="102" y="1428">Failed_6?</label>
      <nail x="94" y="1436"/>
      <nail x="-119" y="1436"/>
      <nail x="-119" y="1530"/>
    </transition>
    <transition>
      <source ref="User.before_Success_8"/>
      <target ref="User.before_opt_f3"/>
      <label kind="synchronisation" x="102" y="1751">Success_8?</label>
      <nail x="94" y="1759"/>
      <nail x="-170" y="1759"/>
      <nail x="-170" y="1853"/>
    </transition>
    <transition>
      <source ref="User.before_DispenseCash_11"/>
      <target ref="User.before_loop_f4"/>
      <label kind="synchronisation" x="102" y="2856">DispenseCash_11?</label>
      <nail x="94" y="2864"/>
      <nail x="-204" y="2864"/>
      <nail x="-204" y="2482"/>
    </transition>
    <transition>
      <source ref="User.before_EndSession_12"/>
      <target ref="User.finished"/>
      <label kind="synchronisation" x="102" y="1547">EndSession_12?</label>
      <nail x="94" y="1555"/>
      <nail x="-136" y="1555"/>
      <nail x="-136" y="1649"/>
    </transition>
    <transition>
      <source ref="User.before_InsertCard_1"/>
      <target ref="User.before_loop_f1"/>
      <label kind="guard" x="102" y="17">running() &amp;&amp;
ATM_at == ATM_before_InsertCard_1</label>
      <label kind="synchronisation" x="102" y="51">InsertCard_1!</label>
      <label kind="assignment" x="102" y="68">fired_InsertCard_1 = true,
sent_insertCard = true,
received_insertCard = true,
User_at = User_before_loop_f1,
ATM_at = ATM_before_loop_f1</label>
      <label kind="comments" x="102" y="153">User -&gt; ATM: message 1 `insertCard(card)`</label>
      <nail x="94" y="25"/>
      <nail x="-51" y="25"/>
      <nail x="-51" y="255"/>
    </transition>
    <transition>
      <source ref="User.before_loop_f1"/>
      <target ref="User.before_EnterPIN_2"/>
      <label kind="guard" x="102" y="272">running() &amp;&amp;
ATM_at == ATM_before_loop_f1 &amp;&amp;
Bank_server_at == Bank_server_before_loop_f1 &amp;&amp;
!valid &amp;&amp;
tries &lt; 3</label>
      <label kind="synchronisation" x="102" y="357">loop_f1_operand_1!</label>
      <label kind="assignment" x="102" y="374">fired_loop_f1_operand_1 = true,
User_at = User_before_EnterPIN_2,
ATM_at = ATM_before_EnterPIN_2,
Bank_server_at = Bank_server_before_Verify_3</label>
      <label kind="comments" x="102" y="442">loop f1: enters the operand [!valid &amp;&amp; tries &lt; 3]</label>
      <nail x="94" y="280"/>
      <nail x="-68" y="280"/>
      <nail x="-68" y="714"/>
    </transition>
    <transition>
      <source ref="User.before_EnterPIN_2"/>
      <target ref="User.before_loop_f1"/>
      <label kind="guard" x="102" y="731">running() &amp;&amp;
ATM_at == ATM_before_EnterPIN_2</label>
      <label kind="synchronisation" x="102" y="765">EnterPIN_2!</label>
      <label kind="assignment" x="102" y="782">fired_EnterPIN_2 = true,
time_enterPIN_verdict_4_timer = 5,
User_at = User_before_loop_f1,
ATM_at = ATM_before_Verify_3</label>
      <label kind="comments" x="102" y="850">User -&gt; ATM: message 2 `enterPIN(pin)`</label>
      <nail x="94" y="739"/>
      <nail x="-51" y="739"/>
      <nail x="-51" y="255"/>
    </transition>
    <transition>
      <source ref="User.before_loop_f1"/>
      <target ref="User.before_alt_f2"/>
      <label kind="guard" x="102" y="476">running() &amp;&amp;
ATM_at == ATM_before_loop_f1 &amp;&amp;
Bank_server_at == Bank_server_before_loop_f1 &amp;&amp;
(valid || tries &gt;= 3)</label>
      <label kind="synchronisation" x="102" y="544">loop_f1_ends!</label>
      <label kind="assignment" x="102" y="561">User_at = User_before_alt_f2,
ATM_at = ATM_before_alt_f2,
Bank_server_at = Bank_server_before_alt_f2</label>
      <label kind="comments" x="102" y="612">loop f1: ends</label>
      <nail x="94" y="484"/>
      <nail x="-85" y="484"/>
      <nail x="-85" y="952"/>
    </transition>
    <transition>
      <source ref="User.before_alt_f2"/>
      <target ref="User.before_Failed_6"/>
      <label kind="guard" x="102" y="969">running() &amp;&amp;
ATM_at == ATM_before_alt_f2 &amp;&amp;
Bank_server_at == Bank_server_before_alt_f2 &amp;&amp;
!valid</label>
      <label kind="synchronisation" x="102" y="1037">alt_f2_operand_1!</label>
      <label kind="assignment" x="102" y="1054">fired_alt_f2_operand_1 = true,
User_at = User_before_Failed_6,
ATM_at = ATM_before_Failed_6,
Bank_server_at = Bank_server_to_receive_BlockCard_7</label>
      <label kind="comments" x="102" y="1122">alt f2: enters the operand [!valid]</label>
      <nail x="94" y="977"/>
      <nail x="-102" y="977"/>
      <nail x="-102" y="1411"/>
    </transition>
    <transition>
      <source ref="User.before_alt_f2"/>
      <target ref="User.before_Success_8"/>
      <label kind="guard" x="102" y="1156">running() &amp;&amp;
ATM_at == ATM_before_alt_f2 &amp;&amp;
Bank_server_at == Bank_server_before_alt_f2 &amp;&amp;
valid</label>
      <label kind="synchronisation" x="102" y="1224">alt_f2_operand_2!</label>
      <label kind="assignment" x="102" y="1241">fired_alt_f2_operand_2 = true,
User_at = User_before_Success_8,
ATM_at = ATM_before_Success_8,
Bank_server_at = Bank_server_before_opt_f3</label>
      <label kind="comments" x="102" y="1309">alt f2: enters the operand [else]</label>
      <nail x="94" y="1164"/>
      <nail x="-153" y="1164"/>
      <nail x="-153" y="1734"/>
    </transition>
    <transition>
      <source ref="User.before_opt_f3"/>
      <target ref="User.before_Withdraw_9"/>
      <label kind="guard" x="102" y="1870">running() &amp;&amp;
ATM_at == ATM_before_opt_f3 &amp;&amp;
Bank_server_at == Bank_server_before_opt_f3</label>
      <label kind="synchronisation" x="102" y="1921">opt_f3_operand_1!</label>
      <label kind="assignment" x="102" y="1938">fired_opt_f3_operand_1 = true,
User_at = User_before_Withdraw_9,
ATM_at = ATM_before_Withdraw_9,
Bank_server_at = Bank_server_to_receive_Debit_10</label>
      <label kind="comments" x="102" y="2006">opt f3: enters the operand [cash is wanted]</label>
      <nail x="94" y="1878"/>
      <nail x="-187" y="1878"/>
      <nail x="-187" y="2261"/>
    </transition>
    <transition>
      <source ref="User.before_Withdraw_9"/>
      <target ref="User.before_loop_f4"/>
      <label kind="guard" x="102" y="2278">running() &amp;&amp;
ATM_at == ATM_before_Withdraw_9</label>
      <label kind="synchronisation" x="102" y="2312">Withdraw_9!</label>
      <label kind="assignment" x="102" y="2329">fired_Withdraw_9 = true,
User_at = User_before_loop_f4,
ATM_at = ATM_to_send_Debit_10</label>
      <label kind="comments" x="102" y="2380">User -&gt; ATM: message 9 `withdraw(amount)`</label>
      <nail x="94" y="2286"/>
      <nail x="-204" y="2286"/>
      <nail x="-204" y="2482"/>
    </transition>
    <transition>
      <source ref="User.before_loop_f4"/>
      <target ref="User.before_DispenseCash_11"/>
      <label kind="guard" x="102" y="2499">running() &amp;&amp;
ATM_at == ATM_before_loop_f4 &amp;&amp;
(loop_f4_rounds &lt; 1 || loop_f4_rounds &lt; 2)</label>
      <label kind="synchronisation" x="102" y="2550">loop_f4_operand_1!</label>
      <label kind="assignment" x="102" y="2567">do_loop_f4_operand_1()</label>
      <label kind="comments" x="102" y="2584">loop f4: enters the operand</label>
      <nail x="94" y="2507"/>
      <nail x="-221" y="2507"/>
      <nail x="-221" y="2839"/>
    </transition>
    <transition>
      <source ref="User.before_loop_f4"/>
      <target ref="User.before_EndSession_12"/>
      <label kind="guard" x="102" y="2618">running() &amp;&amp;
ATM_at == ATM_before_loop_f4 &amp;&amp;
loop_f4_rounds &gt;= 1</label>
      <label kind="synchronisation" x="102" y="2669">loop_f4_ends!</label>
      <label kind="assignment" x="102" y="2686">loop_f4_rounds = 0,
User_at = User_before_EndSession_12,
ATM_at = ATM_before_EndSession_12</label>
      <label kind="comments" x="102" y="2737">loop f4: ends</label>
      <nail x="94" y="2626"/>
      <nail x="-119" y="2626"/>
      <nail x="-119" y="1530"/>
    </transition>
    <transition>
      <source ref="User.before_opt_f3"/>
      <target ref="User.before_EndSession_12"/>
      <label kind="guard" x="102" y="2040">running() &amp;&amp;
ATM_at == ATM_before_opt_f3 &amp;&amp;
Bank_server_at == Bank_server_before_opt_f3</label>
      <label kind="synchronisation" x="102" y="2091">opt_f3_is_skipped!</label>
      <label kind="assignment" x="102" y="2108">User_at = User_before_EndSession_12,
ATM_at = ATM_before_EndSession_12,
Bank_server_at = Bank_server_finished</label>
      <label kind="comments" x="102" y="2159">opt f3: is skipped</label>
      <nail x="94" y="2048"/>
      <nail x="-119" y="2048"/>
      <nail x="-119" y="1530"/>
    </transition>
  </template>
  <template>
    <name>ATM</name>
    <declaration>void do_Tries_5() {
  /* ATM -&gt; ATM: message 5 `tries++` */
  fired_Tries_5 = true;
  if (tries + 1 &lt; -128 || tries + 1 &gt; 127) {
    /* ATM: `tries` leaves its range, -128..127 */
    run_phase = phase_failed;
  } else {
    tries = tries + 1;
  }
  ATM_at = ATM_before_loop_f1;
}</declaration>
    <location id="ATM.before_InsertCard_1" x="0" y="0">
      <name x="16" y="-40">before_InsertCard_1</name>
    </location>
    <location id="ATM.before_loop_f1" x="0" y="119">
      <name x="16" y="79">before_loop_f1</name>
    </location>
    <location id="ATM.before_EnterPIN_2" x="0" y="272">
      <name x="16" y="232">before_EnterPIN_2</name>
    </location>
    <location id="ATM.before_Verify_3" x="0" y="391">
      <name x="16" y="351">before_Verify_3</name>
    </location>
    <location id="ATM.during_Verify_3" x="0" y="629">
      <name x="16" y="589">during_Verify_3</name>
    </location>
    <location id="ATM.before_Verdict_4" x="0" y="884">
      <name x="16" y="844">before_Verdict_4</name>
    </location>
    <location id="ATM.before_Tries_5" x="0" y="1003">
      <name x="16" y="963">before_Tries_5</name>
    </location>
    <location id="ATM.before_alt_f2" x="0" y="1173">
      <name x="16" y="1133">before_alt_f2</name>
    </location>
    <location id="ATM.before_Failed_6" x="0" y="1326">
      <name x="16" y="1286">before_Failed_6</name>
    </location>
    <location id="ATM.to_send_BlockCard_7" x="0" y="1564">
      <name x="16" y="1524">to_send_BlockCard_7</name>
    </location>
    <location id="ATM.before_Success_8" x="0" y="2057">
      <name x="16" y="2017">before_Success_8</name>
    </location>
    <location id="ATM.before_opt_f3" x="0" y="2295">
      <name x="16" y="2255">before_opt_f3</name>
    </location>
    <location id="ATM.before_Withdraw_9" x="0" y="2448">
      <name x="16" y="2408">before_Withdraw_9</name>
    </location>
    <location id="ATM.to_send_Debit_10" x="0" y="2567">
      <name x="16" y="2527">to_send_Debit_10</name>
    </location>
    <location id="ATM.before_loop_f4" x="0" y="2754">
      <name x="16" y="2714">before_loop_f4</name>
    </location>
    <location id="ATM.before_DispenseCash_11" x="0" y="2907">
      <name x="16" y="2867">before_DispenseCash_11</name>
    </location>
    <location id="ATM.before_EndSession_12" x="0" y="1751">
      <name x="16" y="1711">before_EndSession_12</name>
    </location>
    <location id="ATM.finished" x="0" y="1972">
      <name x="16" y="1932">finished</name>
    </location>
    <init ref="ATM.before_InsertCard_1"/>
    <transition>
      <source ref="ATM.before_InsertCard_1"/>
      <target ref="ATM.before_loop_f1"/>
      <label kind="synchronisation" x="102" y="17">InsertCard_1?</label>
      <nail x="94" y="25"/>
      <nail x="-51" y="25"/>
      <nail x="-51" y="119"/>
    </transition>
    <transition>
      <source ref="ATM.before_loop_f1"/>
      <target ref="ATM.before_EnterPIN_2"/>
      <label kind="synchronisation" x="102" y="136">loop_f1_operand_1?</label>
      <nail x="94" y="144"/>
      <nail x="-68" y="144"/>
      <nail x="-68" y="272"/>
    </transition>
    <transition>
      <source ref="ATM.before_EnterPIN_2"/>
      <target ref="ATM.before_Verify_3"/>
      <label kind="synchronisation" x="102" y="289">EnterPIN_2?</label>
      <nail x="94" y="297"/>
      <nail x="-85" y="297"/>
      <nail x="-85" y="391"/>
    </transition>
    <transition>
      <source ref="ATM.before_Verdict_4"/>
      <target ref="ATM.before_Tries_5"/>
      <label kind="synchronisation" x="102" y="901">Verdict_4?</label>
      <nail x="94" y="909"/>
      <nail x="-136" y="909"/>
      <nail x="-136" y="1003"/>
    </transition>
    <transition>
      <source ref="ATM.before_loop_f1"/>
      <target ref="ATM.before_alt_f2"/>
      <label kind="synchronisation" x="102" y="170">loop_f1_ends?</label>
      <nail x="94" y="178"/>
      <nail x="-153" y="178"/>
      <nail x="-153" y="1173"/>
    </transition>
    <transition>
      <source ref="ATM.before_alt_f2"/>
      <target ref="ATM.before_Failed_6"/>
      <label kind="synchronisation" x="102" y="1190">alt_f2_operand_1?</label>
      <nail x="94" y="1198"/>
      <nail x="-170" y="1198"/>
      <nail x="-170" y="1326"/>
    </transition>
    <transition>
      <source ref="ATM.before_alt_f2"/>
      <target ref="ATM.before_Success_8"/>
      <label kind="synchronisation" x="102" y="1224">alt_f2_operand_2?</label>
      <nail x="94" y="1232"/>
      <nail x="-34" y="1232"/>
      <nail x="-34" y="2057"/>
    </transition>
    <transition>
      <source ref="ATM.before_opt_f3"/>
      <target ref="ATM.before_Withdraw_9"/>
      <label kind="synchronisation" x="102" y="2312">opt_f3_operand_1?</label>
      <nail x="94" y="2320"/>
      <nail x="-68" y="2320"/>
      <nail x="-68" y="2448"/>
    </transition>
    <transition>
      <source ref="ATM.before_Withdraw_9"/>
      <target ref="ATM.to_send_Debit_10"/>
      <label kind="synchronisation" x="102" y="2465">Withdraw_9?</label>
      <nail x="94" y="2473"/>
      <nail x="-85" y="2473"/>
      <nail x="-85" y="2567"/>
    </transition>
    <transition>
      <source ref="ATM.before_loop_f4"/>
      <target ref="ATM.before_DispenseCash_11"/>
      <label kind="synchronisation" x="102" y="2771">loop_f4_operand_1?</label>
      <nail x="94" y="2779"/>
      <nail x="-119" y="2779"/>
      <nail x="-119" y="2907"/>
    </transition>
    <transition>
      <source ref="ATM.before_loop_f4"/>
      <target ref="ATM.before_EndSession_12"/>
      <label kind="synchronisation" x="102" y="2805">loop_f4_ends?</label>
      <nail x="94" y="2813"/>
      <nail x="-204" y="2813"/>
      <nail x="-204" y="1751"/>
    </transition>
    <transition>
      <source ref="ATM.before_opt_f3"/>
      <target ref="ATM.before_EndSession_12"/>
      <label kind="synchronisation" x="102" y="2346">opt_f3_is_skipped?</label>
      <nail x="94" y="2354"/>
      <nail x="-204" y="2354"/>
      <nail x="-204" y="1751"/>
    </transition>
    <transition>
      <source ref="ATM.before_Verify_3"/>
      <target ref="ATM.during_Verify_3"/>
      <label kind="guard" x="102" y="408">running() &amp;&amp;
Bank_server_at == Bank_server_before_Verify_3</label>
      <label kind="synchronisation" x="102" y="442">Verify_3_starts!</label>
      <label kind="assignment" x="102" y="459">Verify_3_timer = 1,
Verify_3_stage = 1,
ATM_at = ATM_during_Verify_3,
Bank_server_at = Bank_server_during_Verify_3</label>
      <label kind="comments" x="102" y="527">ATM: sends message 3 `verify(card, pin)` to Bank server</label>
      <nail x="94" y="416"/>
      <nail x="-102" y="416"/>
      <nail x="-102" y="629"/>
    </transition>
    <transition>
      <source ref="ATM.during_Verify_3"/>
      <target ref="ATM.before_Verdict_4"/>
      <label kind="guard" x="102" y="646">running() &amp;&amp;
Bank_server_at == Bank_server_during_Verify_3 &amp;&amp;
Verify_3_stage == 3</label>
      <label kind="synchronisation" x="102" y="697">Verify_3!</label>
      <label kind="assignment" x="102" y="714">fired_Verify_3 = true,
Verify_3_stage = 0,
ATM_at = ATM_before_Verdict_4,
Bank_server_at = Bank_server_before_Verdict_4</label>
      <label kind="comments" x="102" y="782">ATM -&gt; Bank server: message 3 `verify(card, pin)`</label>
      <nail x="94" y="654"/>
      <nail x="-119" y="654"/>
      <nail x="-119" y="884"/>
    </transition>
    <transition>
      <source ref="ATM.before_Tries_5"/>
      <target ref="ATM.before_loop_f1"/>
      <label kind="guard" x="102" y="1020">running()</label>
      <label kind="synchronisation" x="102" y="1037">hurry!</label>
      <label kind="assignment" x="102" y="1054">do_Tries_5()</label>
      <label kind="comments" x="102" y="1071">ATM -&gt; ATM: message 5 `tries++`</label>
      <nail x="94" y="1028"/>
      <nail x="-51" y="1028"/>
      <nail x="-51" y="119"/>
    </transition>
    <transition>
      <source ref="ATM.before_Failed_6"/>
      <target ref="ATM.to_send_BlockCard_7"/>
      <label kind="guard" x="102" y="1343">running() &amp;&amp;
User_at == User_before_Failed_6</label>
      <label kind="synchronisation" x="102" y="1377">Failed_6!</label>
      <label kind="assignment" x="102" y="1394">fired_Failed_6 = true,
received_failed = true,
ATM_at = ATM_to_send_BlockCard_7,
User_at = User_before_EndSession_12</label>
      <label kind="comments" x="102" y="1462">ATM -&gt; User: message 6 `failed`</label>
      <nail x="94" y="1351"/>
      <nail x="-187" y="1351"/>
      <nail x="-187" y="1564"/>
    </transition>
    <transition>
      <source ref="ATM.to_send_BlockCard_7"/>
      <target ref="ATM.before_EndSession_12"/>
      <label kind="guard" x="102" y="1581">running()</label>
      <label kind="synchronisation" x="102" y="1598">hurry!</label>
      <label kind="assignment" x="102" y="1615">BlockCard_7_under_way = true,
ATM_at = ATM_before_EndSession_12</label>
      <label kind="comments" x="102" y="1649">ATM: sends message 7 `blockCard(card)` to Bank server</label>
      <nail x="94" y="1589"/>
      <nail x="-204" y="1589"/>
      <nail x="-204" y="1751"/>
    </transition>
    <transition>
      <source ref="ATM.before_Success_8"/>
      <target ref="ATM.before_opt_f3"/>
      <label kind="guard" x="102" y="2074">running() &amp;&amp;
User_at == User_before_Success_8</label>
      <label kind="synchronisation" x="102" y="2108">Success_8!</label>
      <label kind="assignment" x="102" y="2125">fired_Success_8 = true,
received_success = true,
ATM_at = ATM_before_opt_f3,
User_at = User_before_opt_f3</label>
      <label kind="comments" x="102" y="2193">ATM -&gt; User: message 8 `success`</label>
      <nail x="94" y="2082"/>
      <nail x="-51" y="2082"/>
      <nail x="-51" y="2295"/>
    </transition>
    <transition>
      <source ref="ATM.to_send_Debit_10"/>
      <target ref="ATM.before_loop_f4"/>
      <label kind="guard" x="102" y="2584">running()</label>
      <label kind="synchronisation" x="102" y="2601">hurry!</label>
      <label kind="assignment" x="102" y="2618">Debit_10_under_way = true,
ATM_at = ATM_before_loop_f4</label>
      <label kind="comments" x="102" y="2652">ATM: sends message 10 `debit(amount)` to Bank server</label>
      <nail x="94" y="2592"/>
      <nail x="-102" y="2592"/>
      <nail x="-102" y="2754"/>
    </transition>
    <transition>
      <source ref="ATM.before_DispenseCash_11"/>
      <target ref="ATM.before_loop_f4"/>
      <label kind="guard" x="102" y="2924">running() &amp;&amp;
User_at == User_before_DispenseCash_11</label>
      <label kind="synchronisation" x="102" y="2958">DispenseCash_11!</label>
      <label kind="assignment" x="102" y="2975">fired_DispenseCash_11 = true,
ATM_at = ATM_before_loop_f4,
User_at = User_before_loop_f4</label>
      <label kind="comments" x="102" y="3026">ATM -&gt; User: message 11 `dispenseCash`</label>
      <nail x="94" y="2932"/>
      <nail x="-102" y="2932"/>
      <nail x="-102" y="2754"/>
    </transition>
    <transition>
      <source ref="ATM.before_EndSession_12"/>
      <target ref="ATM.finished"/>
      <label kind="guard" x="102" y="1768">running() &amp;&amp;
User_at == User_before_EndSession_12</label>
      <label kind="synchronisation" x="102" y="1802">EndSession_12!</label>
      <label kind="assignment" x="102" y="1819">fired_EndSession_12 = true,
ATM_at = ATM_finished,
User_at = User_finished</label>
      <label kind="comments" x="102" y="1870">ATM -&gt; User: message 12 `endSession`</label>
      <nail x="94" y="1776"/>
      <nail x="-221" y="1776"/>
      <nail x="-221" y="1972"/>
    </transition>
  </template>
  <template>
    <name>Bank_server</name>
    <declaration>void do_Verdict_4() {
  /* Bank server -&gt; ATM: message 4 `valid = verdict()` */
  fired_Verdict_4 = true;
  /* valid: has any value, as `valid = verdict()` leaves it open */
  if (time_enterPIN_verdict_4_timer == 0) {
    not_time_enterPIN_verdict_4 = true;
  }
  time_enterPIN_verdict_4_timer = -1;
  Bank_server_at = Bank_server_before_loop_f1;
  ATM_at = ATM_before_Tries_5;
}</declaration>
    <location id="Bank_server.before_loop_f1" x="0" y="0">
      <name x="16" y="-40">before_loop_f1</name>
    </location>
    <location id="Bank_server.before_Verify_3" x="0" y="153">
      <name x="16" y="113">before_Verify_3</name>
    </location>
    <location id="Bank_server.during_Verify_3" x="0" y="272">
      <name x="16" y="232">during_Verify_3</name>
    </location>
    <location id="Bank_server.before_Verdict_4" x="0" y="391">
      <name x="16" y="351">before_Verdict_4</name>
    </location>
    <location id="Bank_server.before_alt_f2" x="0" y="629">
      <name x="16" y="589">before_alt_f2</name>
    </location>
    <location id="Bank_server.to_receive_BlockCard_7" x="0" y="782">
      <name x="16" y="742">to_receive_BlockCard_7</name>
    </location>
    <location id="Bank_server.before_opt_f3" x="0" y="1088">
      <name x="16" y="1048">before_opt_f3</name>
    </location>
    <location id="Bank_server.to_receive_Debit_10" x="0" y="1241">
      <name x="16" y="1201">to_receive_Debit_10</name>
    </location>
    <location id="Bank_server.finished" x="0" y="1003">
      <name x="16" y="963">finished</name>
    </location>
    <init ref="Bank_server.before_loop_f1"/>
    <transition>
      <source ref="Bank_server.before_loop_f1"/>
      <target ref="Bank_server.before_Verify_3"/>
      <label kind="synchronisation" x="102" y="17">loop_f1_operand_1?</label>
      <nail x="94" y="25"/>
      <nail x="-51" y="25"/>
      <nail x="-51" y="153"/>
    </transition>
    <transition>
      <source ref="Bank_server.before_Verify_3"/>
      <target ref="Bank_server.during_Verify_3"/>
      <label kind="synchronisation" x="102" y="170">Verify_3_starts?</label>
      <nail x="94" y="178"/>
      <nail x="-68" y="178"/>
      <nail x="-68" y="272"/>
    </transition>
    <transition>
      <source ref="Bank_server.during_Verify_3"/>
      <target ref="Bank_server.before_Verdict_4"/>
      <label kind="synchronisation" x="102" y="289">Verify_3?</label>
      <nail x="94" y="297"/>
      <nail x="-85" y="297"/>
      <nail x="-85" y="391"/>
    </transition>
    <transition>
      <source ref="Bank_server.before_loop_f1"/>
      <target ref="Bank_server.before_alt_f2"/>
      <label kind="synchronisation" x="102" y="51">loop_f1_ends?</label>
      <nail x="94" y="59"/>
      <nail x="-102" y="59"/>
      <nail x="-102" y="629"/>
    </transition>
    <transition>
      <source ref="Bank_server.before_alt_f2"/>
      <target ref="Bank_server.to_receive_BlockCard_7"/>
      <label kind="synchronisation" x="102" y="646">alt_f2_operand_1?</label>
      <nail x="94" y="654"/>
      <nail x="-119" y="654"/>
      <nail x="-119" y="782"/>
    </transition>
    <transition>
      <source ref="Bank_server.before_alt_f2"/>
      <target ref="Bank_server.before_opt_f3"/>
      <label kind="synchronisation" x="102" y="680">alt_f2_operand_2?</label>
      <nail x="94" y="688"/>
      <nail x="-153" y="688"/>
      <nail x="-153" y="1088"/>
    </transition>
    <transition>
      <source ref="Bank_server.before_opt_f3"/>
      <target ref="Bank_server.to_receive_Debit_10"/>
      <label kind="synchronisation" x="102" y="1105">opt_f3_operand_1?</label>
      <nail x="94" y="1113"/>
      <nail x="-170" y="1113"/>
      <nail x="-170" y="1241"/>
    </transition>
    <transition>
      <source ref="Bank_server.before_opt_f3"/>
      <target ref="Bank_server.finished"/>
      <label kind="synchronisation" x="102" y="1139">opt_f3_is_skipped?</label>
      <nail x="94" y="1147"/>
      <nail x="-136" y="1147"/>
      <nail x="-136" y="1003"/>
    </transition>
    <transition>
      <source ref="Bank_server.before_Verdict_4"/>
      <target ref="Bank_server.before_loop_f1"/>
      <label kind="select" x="102" y="408">picked : int[0, 1]</label>
      <label kind="guard" x="102" y="425">running() &amp;&amp;
ATM_at == ATM_before_Verdict_4</label>
      <label kind="synchronisation" x="102" y="459">Verdict_4!</label>
      <label kind="assignment" x="102" y="476">valid = picked == 1,
do_Verdict_4()</label>
      <label kind="comments" x="102" y="510">Bank server -&gt; ATM: message 4 `valid = verdict()`
valid: has any value, as `valid = verdict()` leaves it open</label>
      <nail x="94" y="416"/>
      <nail x="-34" y="416"/>
      <nail x="-34" y="0"/>
    </transition>
    <transition>
      <source ref="Bank_server.to_receive_BlockCard_7"/>
      <target ref="Bank_server.finished"/>
      <label kind="guard" x="102" y="799">running() &amp;&amp;
BlockCard_7_under_way</label>
      <label kind="synchronisation" x="102" y="833">hurry!</label>
      <label kind="assignment" x="102" y="850">fired_BlockCard_7 = true,
BlockCard_7_under_way = false,
Bank_server_at = Bank_server_finished</label>
      <label kind="comments" x="102" y="901">ATM -&gt; Bank server: message 7 `blockCard(card)`</label>
      <nail x="94" y="807"/>
      <nail x="-136" y="807"/>
      <nail x="-136" y="1003"/>
    </transition>
    <transition>
      <source ref="Bank_server.to_receive_Debit_10"/>
      <target ref="Bank_server.finished"/>
      <label kind="guard" x="102" y="1258">running() &amp;&amp;
Debit_10_under_way</label>
      <label kind="synchronisation" x="102" y="1292">hurry!</label>
      <label kind="assignment" x="102" y="1309">fired_Debit_10 = true,
Debit_10_under_way = false,
Bank_server_at = Bank_server_finished</label>
      <label kind="comments" x="102" y="1360">ATM -&gt; Bank server: message 10 `debit(amount)`</label>
      <nail x="94" y="1266"/>
      <nail x="-136" y="1266"/>
      <nail x="-136" y="1003"/>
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
      <label kind="assignment" x="102" y="51">run_phase = phase_running</label>
      <label kind="comments" x="102" y="68">The inputs get their values.</label>
      <nail x="94" y="25"/>
      <nail x="51" y="42"/>
    </transition>
    <transition>
      <source ref="Runtime.Ready"/>
      <target ref="Runtime.Ready"/>
      <label kind="guard" x="102" y="102">running() &amp;&amp;
Verify_3_stage == 1 &amp;&amp;
Verify_3_timer == 0</label>
      <label kind="synchronisation" x="102" y="153">hurry!</label>
      <label kind="assignment" x="102" y="170">Verify_3_stage = 2,
Verify_3_timer = 1</label>
      <label kind="comments" x="102" y="204">message 3 `verify(card, pin)`: may arrive from now on</label>
      <nail x="94" y="110"/>
      <nail x="51" y="127"/>
    </transition>
    <transition>
      <source ref="Runtime.Ready"/>
      <target ref="Runtime.Ready"/>
      <label kind="guard" x="102" y="238">running() &amp;&amp;
Verify_3_stage == 2</label>
      <label kind="synchronisation" x="102" y="272">offer!</label>
      <label kind="assignment" x="102" y="289">Verify_3_stage = 3,
Verify_3_timer = -1</label>
      <label kind="comments" x="102" y="323">message 3 `verify(card, pin)`: arrives</label>
      <nail x="94" y="246"/>
      <nail x="51" y="263"/>
    </transition>
    <transition>
      <source ref="Runtime.Ready"/>
      <target ref="Runtime.Ready"/>
      <label kind="guard" x="102" y="357">running() &amp;&amp;
Verify_3_stage == 2 &amp;&amp;
Verify_3_timer == 0</label>
      <label kind="synchronisation" x="102" y="408">hurry!</label>
      <label kind="assignment" x="102" y="425">Verify_3_stage = 3,
Verify_3_timer = -1</label>
      <label kind="comments" x="102" y="459">message 3 `verify(card, pin)`: arrives</label>
      <nail x="94" y="365"/>
      <nail x="51" y="382"/>
    </transition>
  </template>
  <template>
    <name>Watcher</name>
    <location id="Watcher.between_steps" x="0" y="0">
      <name x="16" y="-40">between_steps</name>
    </location>
    <location id="Watcher.after_step" x="0" y="765">
      <name x="16" y="725">after_step</name>
      <committed/>
    </location>
    <init ref="Watcher.between_steps"/>
    <transition>
      <source ref="Watcher.between_steps"/>
      <target ref="Watcher.after_step"/>
      <label kind="synchronisation" x="102" y="17">hurry?</label>
      <nail x="94" y="25"/>
      <nail x="-51" y="25"/>
      <nail x="-51" y="765"/>
    </transition>
    <transition>
      <source ref="Watcher.between_steps"/>
      <target ref="Watcher.after_step"/>
      <label kind="synchronisation" x="102" y="51">offer?</label>
      <nail x="94" y="59"/>
      <nail x="-51" y="59"/>
      <nail x="-51" y="765"/>
    </transition>
    <transition>
      <source ref="Watcher.between_steps"/>
      <target ref="Watcher.after_step"/>
      <label kind="synchronisation" x="102" y="85">InsertCard_1?</label>
      <nail x="94" y="93"/>
      <nail x="-51" y="93"/>
      <nail x="-51" y="765"/>
    </transition>
    <transition>
      <source ref="Watcher.between_steps"/>
      <target ref="Watcher.after_step"/>
      <label kind="synchronisation" x="102" y="119">loop_f1_operand_1?</label>
      <nail x="94" y="127"/>
      <nail x="-51" y="127"/>
      <nail x="-51" y="765"/>
    </transition>
    <transition>
      <source ref="Watcher.between_steps"/>
      <target ref="Watcher.after_step"/>
      <label kind="synchronisation" x="102" y="153">EnterPIN_2?</label>
      <nail x="94" y="161"/>
      <nail x="-51" y="161"/>
      <nail x="-51" y="765"/>
    </transition>
    <transition>
      <source ref="Watcher.between_steps"/>
      <target ref="Watcher.after_step"/>
      <label kind="synchronisation" x="102" y="187">Verify_3_starts?</label>
      <nail x="94" y="195"/>
      <nail x="-51" y="195"/>
      <nail x="-51" y="765"/>
    </transition>
    <transition>
      <source ref="Watcher.between_steps"/>
      <target ref="Watcher.after_step"/>
      <label kind="synchronisation" x="102" y="221">Verify_3?</label>
      <nail x="94" y="229"/>
      <nail x="-51" y="229"/>
      <nail x="-51" y="765"/>
    </transition>
    <transition>
      <source ref="Watcher.between_steps"/>
      <target ref="Watcher.after_step"/>
      <label kind="synchronisation" x="102" y="255">Verdict_4?</label>
      <nail x="94" y="263"/>
      <nail x="-51" y="263"/>
      <nail x="-51" y="765"/>
    </transition>
    <transition>
      <source ref="Watcher.between_steps"/>
      <target ref="Watcher.after_step"/>
      <label kind="synchronisation" x="102" y="289">loop_f1_ends?</label>
      <nail x="94" y="297"/>
      <nail x="-51" y="297"/>
      <nail x="-51" y="765"/>
    </transition>
    <transition>
      <source ref="Watcher.between_steps"/>
      <target ref="Watcher.after_step"/>
      <label kind="synchronisation" x="102" y="323">alt_f2_operand_1?</label>
      <nail x="94" y="331"/>
      <nail x="-51" y="331"/>
      <nail x="-51" y="765"/>
    </transition>
    <transition>
      <source ref="Watcher.between_steps"/>
      <target ref="Watcher.after_step"/>
      <label kind="synchronisation" x="102" y="357">Failed_6?</label>
      <nail x="94" y="365"/>
      <nail x="-51" y="365"/>
      <nail x="-51" y="765"/>
    </transition>
    <transition>
      <source ref="Watcher.between_steps"/>
      <target ref="Watcher.after_step"/>
      <label kind="synchronisation" x="102" y="391">alt_f2_operand_2?</label>
      <nail x="94" y="399"/>
      <nail x="-51" y="399"/>
      <nail x="-51" y="765"/>
    </transition>
    <transition>
      <source ref="Watcher.between_steps"/>
      <target ref="Watcher.after_step"/>
      <label kind="synchronisation" x="102" y="425">Success_8?</label>
      <nail x="94" y="433"/>
      <nail x="-51" y="433"/>
      <nail x="-51" y="765"/>
    </transition>
    <transition>
      <source ref="Watcher.between_steps"/>
      <target ref="Watcher.after_step"/>
      <label kind="synchronisation" x="102" y="459">opt_f3_operand_1?</label>
      <nail x="94" y="467"/>
      <nail x="-51" y="467"/>
      <nail x="-51" y="765"/>
    </transition>
    <transition>
      <source ref="Watcher.between_steps"/>
      <target ref="Watcher.after_step"/>
      <label kind="synchronisation" x="102" y="493">Withdraw_9?</label>
      <nail x="94" y="501"/>
      <nail x="-51" y="501"/>
      <nail x="-51" y="765"/>
    </transition>
    <transition>
      <source ref="Watcher.between_steps"/>
      <target ref="Watcher.after_step"/>
      <label kind="synchronisation" x="102" y="527">loop_f4_operand_1?</label>
      <nail x="94" y="535"/>
      <nail x="-51" y="535"/>
      <nail x="-51" y="765"/>
    </transition>
    <transition>
      <source ref="Watcher.between_steps"/>
      <target ref="Watcher.after_step"/>
      <label kind="synchronisation" x="102" y="561">DispenseCash_11?</label>
      <nail x="94" y="569"/>
      <nail x="-51" y="569"/>
      <nail x="-51" y="765"/>
    </transition>
    <transition>
      <source ref="Watcher.between_steps"/>
      <target ref="Watcher.after_step"/>
      <label kind="synchronisation" x="102" y="595">loop_f4_ends?</label>
      <nail x="94" y="603"/>
      <nail x="-51" y="603"/>
      <nail x="-51" y="765"/>
    </transition>
    <transition>
      <source ref="Watcher.between_steps"/>
      <target ref="Watcher.after_step"/>
      <label kind="synchronisation" x="102" y="629">opt_f3_is_skipped?</label>
      <nail x="94" y="637"/>
      <nail x="-51" y="637"/>
      <nail x="-51" y="765"/>
    </transition>
    <transition>
      <source ref="Watcher.between_steps"/>
      <target ref="Watcher.after_step"/>
      <label kind="synchronisation" x="102" y="663">EndSession_12?</label>
      <nail x="94" y="671"/>
      <nail x="-51" y="671"/>
      <nail x="-51" y="765"/>
    </transition>
    <transition>
      <source ref="Watcher.after_step"/>
      <target ref="Watcher.between_steps"/>
      <label kind="synchronisation" x="102" y="782">settle!</label>
      <label kind="assignment" x="102" y="799">clear_fired()</label>
      <nail x="94" y="790"/>
      <nail x="-34" y="790"/>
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
  <system>Verify_3_timer_clock = Timer(Verify_3_timer);
time_enterPIN_verdict_4_timer_clock = Timer(time_enterPIN_verdict_4_timer);
system User, ATM, Bank_server, Runtime, Watcher, Verify_3_timer_clock, time_enterPIN_verdict_4_timer_clock;</system>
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
      <formula>E&lt;&gt; fired_InsertCard_1</formula>
      <comment>all-reachable</comment>
    </query>
    <query>
      <formula>E&lt;&gt; fired_loop_f1_operand_1</formula>
      <comment>all-reachable</comment>
    </query>
    <query>
      <formula>E&lt;&gt; fired_EnterPIN_2</formula>
      <comment>all-reachable</comment>
    </query>
    <query>
      <formula>E&lt;&gt; fired_Verify_3</formula>
      <comment>all-reachable</comment>
    </query>
    <query>
      <formula>E&lt;&gt; fired_Verdict_4</formula>
      <comment>all-reachable</comment>
    </query>
    <query>
      <formula>E&lt;&gt; fired_Tries_5</formula>
      <comment>all-reachable</comment>
    </query>
    <query>
      <formula>E&lt;&gt; fired_alt_f2_operand_1</formula>
      <comment>all-reachable</comment>
    </query>
    <query>
      <formula>E&lt;&gt; fired_alt_f2_operand_2</formula>
      <comment>all-reachable</comment>
    </query>
    <query>
      <formula>E&lt;&gt; fired_Failed_6</formula>
      <comment>all-reachable</comment>
    </query>
    <query>
      <formula>E&lt;&gt; fired_BlockCard_7</formula>
      <comment>all-reachable</comment>
    </query>
    <query>
      <formula>E&lt;&gt; fired_Success_8</formula>
      <comment>all-reachable</comment>
    </query>
    <query>
      <formula>E&lt;&gt; fired_opt_f3_operand_1</formula>
      <comment>all-reachable</comment>
    </query>
    <query>
      <formula>E&lt;&gt; fired_Withdraw_9</formula>
      <comment>all-reachable</comment>
    </query>
    <query>
      <formula>E&lt;&gt; fired_Debit_10</formula>
      <comment>all-reachable</comment>
    </query>
    <query>
      <formula>E&lt;&gt; fired_loop_f4_operand_1</formula>
      <comment>all-reachable</comment>
    </query>
    <query>
      <formula>E&lt;&gt; fired_DispenseCash_11</formula>
      <comment>all-reachable</comment>
    </query>
    <query>
      <formula>E&lt;&gt; fired_EndSession_12</formula>
      <comment>all-reachable</comment>
    </query>
    <query>
      <formula>A[] !(running() &amp;&amp; !(!received_insertCard || sent_insertCard))</formula>
      <comment>card_is_sent_first</comment>
    </query>
    <query>
      <formula>A[] !(running() &amp;&amp; received_failed &amp;&amp; received_success)</formula>
      <comment>one_verdict</comment>
    </query>
    <query>
      <formula>A[] !(running() &amp;&amp; not_time_enterPIN_verdict_4)</formula>
      <comment>answers_in_time</comment>
    </query>
  </queries>
</nta>
