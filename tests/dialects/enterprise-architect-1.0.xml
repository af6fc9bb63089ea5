<?xml version="1.0" encoding="UTF-8"?>
<XMI xmi.version="1.0">
  <XMI.header>
    <XMI.documentation>
      <XMI.exporter>Enterprise Architect</XMI.exporter>
    </XMI.documentation>
  </XMI.header>
  <XMI.content>
    <Model_Management.Package xmi.id="P">
      <Foundation.Core.ModelElement.name>Gate</Foundation.Core.ModelElement.name>
      <Foundation.Core.Namespace.ownedElement>
        <Behavioral_Elements.Activity_Graphs.ActivityGraph xmi.id="M">
          <Behavioral_Elements.State_Machines.StateMachine.top>
            <Behavioral_Elements.State_Machines.CompositeState xmi.id="top">
              <Behavioral_Elements.State_Machines.CompositeState.subvertex>
                <Behavioral_Elements.State_Machines.Pseudostate xmi.id="I">
                  <Behavioral_Elements.State_Machines.Pseudostate.kind xmi.value="initial"/>
                </Behavioral_Elements.State_Machines.Pseudostate>
                <Behavioral_Elements.State_Machines.SimpleState xmi.id="L">
                  <Foundation.Core.ModelElement.name>Locked</Foundation.Core.ModelElement.name>
                </Behavioral_Elements.State_Machines.SimpleState>
                <Behavioral_Elements.State_Machines.SimpleState xmi.id="O">
                  <Foundation.Core.ModelElement.name>Geöffnet</Foundation.Core.ModelElement.name>
                </Behavioral_Elements.State_Machines.SimpleState>
                <Behavioral_Elements.State_Machines.Pseudostate xmi.id="X">
                  <Behavioral_Elements.State_Machines.Pseudostate.kind xmi.value="branch"/>
                </Behavioral_Elements.State_Machines.Pseudostate>
                <Behavioral_Elements.State_Machines.FinalState xmi.id="F"/>
              </Behavioral_Elements.State_Machines.CompositeState.subvertex>
            </Behavioral_Elements.State_Machines.CompositeState>
          </Behavioral_Elements.State_Machines.StateMachine.top>
          <Behavioral_Elements.State_Machines.StateMachine.transitions>
            <Behavioral_Elements.State_Machines.Transition xmi.id="t0">
              <Behavioral_Elements.State_Machines.Transition.source>
                <Behavioral_Elements.State_Machines.StateVertex xmi.idref="I"/>
              </Behavioral_Elements.State_Machines.Transition.source>
              <Behavioral_Elements.State_Machines.Transition.target>
                <Behavioral_Elements.State_Machines.StateVertex xmi.idref="L"/>
              </Behavioral_Elements.State_Machines.Transition.target>
            </Behavioral_Elements.State_Machines.Transition>
            <Behavioral_Elements.State_Machines.Transition xmi.id="t1">
              <Foundation.Core.ModelElement.name>coin / coins++</Foundation.Core.ModelElement.name>
              <Behavioral_Elements.State_Machines.Transition.source>
                <Behavioral_Elements.State_Machines.StateVertex xmi.idref="L"/>
              </Behavioral_Elements.State_Machines.Transition.source>
              <Behavioral_Elements.State_Machines.Transition.target>
                <Behavioral_Elements.State_Machines.StateVertex xmi.idref="X"/>
              </Behavioral_Elements.State_Machines.Transition.target>
            </Behavioral_Elements.State_Machines.Transition>
            <Behavioral_Elements.State_Machines.Transition xmi.id="t2">
              <Foundation.Core.ModelElement.name>[coins == 2] / coins = 5</Foundation.Core.ModelElement.name>
              <Behavioral_Elements.State_Machines.Transition.source>
                <Behavioral_Elements.State_Machines.StateVertex xmi.idref="X"/>
              </Behavioral_Elements.State_Machines.Transition.source>
              <Behavioral_Elements.State_Machines.Transition.target>
                <Behavioral_Elements.State_Machines.StateVertex xmi.idref="O"/>
              </Behavioral_Elements.State_Machines.Transition.target>
            </Behavioral_Elements.State_Machines.Transition>
            <Behavioral_Elements.State_Machines.Transition xmi.id="t3">
              <Foundation.Core.ModelElement.name>[else]</Foundation.Core.ModelElement.name>
              <Behavioral_Elements.State_Machines.Transition.source>
                <Behavioral_Elements.State_Machines.StateVertex xmi.idref="X"/>
              </Behavioral_Elements.State_Machines.Transition.source>
              <Behavioral_Elements.State_Machines.Transition.target>
                <Behavioral_Elements.State_Machines.StateVertex xmi.idref="L"/>
              </Behavioral_Elements.State_Machines.Transition.target>
            </Behavioral_Elements.State_Machines.Transition>
            <Behavioral_Elements.State_Machines.Transition xmi.id="t4">
              <Foundation.Core.ModelElement.name>push</Foundation.Core.ModelElement.name>
              <Behavioral_Elements.State_Machines.Transition.source>
                <Behavioral_Elements.State_Machines.StateVertex xmi.idref="O"/>
              </Behavioral_Elements.State_Machines.Transition.source>
              <Behavioral_Elements.State_Machines.Transition.target>
                <Behavioral_Elements.State_Machines.StateVertex xmi.idref="F"/>
              </Behavioral_Elements.State_Machines.Transition.target>
            </Behavioral_Elements.State_Machines.Transition>
          </Behavioral_Elements.State_Machines.StateMachine.transitions>
        </Behavioral_Elements.Activity_Graphs.ActivityGraph>
      </Foundation.Core.Namespace.ownedElement>
    </Model_Management.Package>
  </XMI.content>
</XMI>
