<?xml version="1.0" encoding="windows-1252"?>
<XMI xmi.version="1.1" xmlns:UML="omg.org/UML1.3">
 <XMI.header><XMI.documentation><XMI.exporter>Enterprise Architect</XMI.exporter><XMI.exporterVersion>2.5</XMI.exporterVersion></XMI.documentation></XMI.header>
 <XMI.content><UML:Model name="EA Model" xmi.id="MX_EAID_0"><UML:Namespace.ownedElement>
  <UML:Package name="Station" xmi.id="EAPK_1"><UML:Namespace.ownedElement>
   <UML:Class name="Gate" xmi.id="EAID_C"><UML:Classifier.feature>
    <UML:Attribute name="coins">
     <UML:Attribute.initialValue><UML:Expression body="0"/></UML:Attribute.initialValue>
     <UML:StructuralFeature.type><UML:Classifier xmi.idref="eaxmiid0"/></UML:StructuralFeature.type>
     <UML:ModelElement.taggedValue><UML:TaggedValue tag="type" value="int"/></UML:ModelElement.taggedValue>
    </UML:Attribute>
   </UML:Classifier.feature></UML:Class>
   <UML:StateMachine name="Behaviour" xmi.id="EAID_M">
    <UML:ModelElement.taggedValue><UML:TaggedValue tag="ea_stype" value="StateMachine"/><UML:TaggedValue tag="owner" value="EAID_C"/></UML:ModelElement.taggedValue>
   </UML:StateMachine>
   <UML:ActivityModel xmi.id="EAID_1_ActivityModel" context="EAPK_1" name="ActivityModel">
    <UML:StateMachine.transitions>
     <UML:Transition xmi.id="EAID_T0" source="EAID_I" target="EAID_L">
      <UML:ModelElement.taggedValue><UML:TaggedValue tag="ea_type" value="StateFlow"/></UML:ModelElement.taggedValue>
     </UML:Transition>
     <UML:Transition xmi.id="EAID_T1" source="EAID_L" target="EAID_X">
      <UML:Transition.trigger><UML:Event name="coin"/></UML:Transition.trigger>
      <UML:Transition.effect><UML:ActionSequence><UML:ActionSequence.action><UML:UninterpretedAction name="coins++"/></UML:ActionSequence.action></UML:ActionSequence></UML:Transition.effect>
      <UML:ModelElement.taggedValue><UML:TaggedValue tag="ea_type" value="StateFlow"/><UML:TaggedValue tag="privatedata1" value="coin"/><UML:TaggedValue tag="privatedata3" value="coins++"/></UML:ModelElement.taggedValue>
     </UML:Transition>
     <UML:Transition xmi.id="EAID_T2" source="EAID_X" target="EAID_O">
      <UML:Transition.guard><UML:Guard><UML:Guard.expression><UML:BooleanExpression body="coins == 2"/></UML:Guard.expression></UML:Guard></UML:Transition.guard>
      <UML:ModelElement.taggedValue><UML:TaggedValue tag="ea_type" value="StateFlow"/></UML:ModelElement.taggedValue>
     </UML:Transition>
     <UML:Transition xmi.id="EAID_T3" source="EAID_X" target="EAID_L">
      <UML:ModelElement.taggedValue><UML:TaggedValue tag="ea_type" value="StateFlow"/><UML:TaggedValue tag="privatedata2" value="else"/></UML:ModelElement.taggedValue>
     </UML:Transition>
     <UML:Transition xmi.id="EAID_T4" source="EAID_O" target="EAID_F">
      <UML:Transition.trigger><UML:Event name="push"/></UML:Transition.trigger>
      <UML:ModelElement.taggedValue><UML:TaggedValue tag="ea_type" value="StateFlow"/></UML:ModelElement.taggedValue>
     </UML:Transition>
     <UML:Transition xmi.id="EAID_T5" source="EAID_A1" target="EAID_A2">
      <UML:ModelElement.taggedValue><UML:TaggedValue tag="ea_type" value="ControlFlow"/></UML:ModelElement.taggedValue>
     </UML:Transition>
    </UML:StateMachine.transitions>
    <UML:StateMachine.top><UML:CompositeState xmi.id="EAID_1_Activity_Top" name="{top}"><UML:CompositeState.substate>
     <UML:SimpleState name="Locked" xmi.id="EAID_L">
      <UML:ModelElement.taggedValue><UML:TaggedValue tag="ea_stype" value="State"/><UML:TaggedValue tag="owner" value="EAID_M"/></UML:ModelElement.taggedValue>
     </UML:SimpleState>
     <UML:SimpleState name="Geöffnet" xmi.id="EAID_O">
      <UML:ModelElement.taggedValue><UML:TaggedValue tag="ea_stype" value="State"/><UML:TaggedValue tag="owner" value="EAID_M"/></UML:ModelElement.taggedValue>
      <UML:State.internalTransition><UML:Transition><UML:Transition.effect><UML:ActionSequence><UML:ActionSequence.action>
       <UML:UninterpretedAction name="coins = 5"><UML:ModelElement.taggedValue><UML:TaggedValue tag="type" value="do"/></UML:ModelElement.taggedValue></UML:UninterpretedAction>
      </UML:ActionSequence.action></UML:ActionSequence></UML:Transition.effect></UML:Transition></UML:State.internalTransition>
     </UML:SimpleState>
     <UML:PseudoState name="Initial" xmi.id="EAID_I" kind="initial">
      <UML:ModelElement.taggedValue><UML:TaggedValue tag="ea_stype" value="StateNode"/><UML:TaggedValue tag="ea_ntype" value="3"/><UML:TaggedValue tag="owner" value="EAID_M"/></UML:ModelElement.taggedValue>
     </UML:PseudoState>
     <UML:PseudoState xmi.id="EAID_X">
      <UML:ModelElement.taggedValue><UML:TaggedValue tag="ea_stype" value="StateNode"/><UML:TaggedValue tag="ea_ntype" value="11"/><UML:TaggedValue tag="owner" value="EAID_M"/></UML:ModelElement.taggedValue>
     </UML:PseudoState>
     <UML:PseudoState name="Final" xmi.id="EAID_F" kind="final">
      <UML:ModelElement.taggedValue><UML:TaggedValue tag="ea_stype" value="StateNode"/><UML:TaggedValue tag="ea_ntype" value="4"/><UML:TaggedValue tag="owner" value="EAID_M"/></UML:ModelElement.taggedValue>
     </UML:PseudoState>
     <UML:ActionState name="Count the takings" xmi.id="EAID_A1"><UML:ModelElement.taggedValue><UML:TaggedValue tag="ea_stype" value="Action"/></UML:ModelElement.taggedValue></UML:ActionState>
     <UML:ActionState name="Bank them" xmi.id="EAID_A2"><UML:ModelElement.taggedValue><UML:TaggedValue tag="ea_stype" value="Action"/></UML:ModelElement.taggedValue></UML:ActionState>
    </UML:CompositeState.substate></UML:CompositeState></UML:StateMachine.top>
   </UML:ActivityModel>
  </UML:Namespace.ownedElement></UML:Package>
  <UML:DataType xmi.id="eaxmiid0" name="int"/>
 </UML:Namespace.ownedElement></UML:Model></XMI.content>
</XMI>
